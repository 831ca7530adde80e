// The OpenAPI 3.1 description of the HTTP API.
import { STATUS_CODES } from "node:http";
import type { Game } from "../../shared/core/game.ts";
import { packageVersion } from "../base/package-files.ts";
import { adminOperations, hostOperations, worldOperations } from "../openapi/host-operations.ts";
import { leaderOperations, matchOperations, movingOperations } from "../openapi/match-operations.ts";
import { type Operation, type Operations, TOKENS } from "./route.ts";
import { accountOperations, quickMatchOperations, resultOperations } from "../openapi/people-operations.ts";
import { replies } from "./replies.ts";
import { bodySchema, namedSchemas, replySchema } from "../openapi/schemas.ts";

export const OPERATIONS_BY_TAG: Record<string, Operations> = {
  Playing: matchOperations,
  Leading: leaderOperations,
  "Quick match": quickMatchOperations,
  Accounts: accountOperations,
  Results: resultOperations,
  Moving: movingOperations,
  Commons: worldOperations,
  Host: hostOperations,
  Operator: adminOperations,
};

const IN_PATH: Record<string, string> = {
  code: "A room's invite code, in any letter case, with or without its dash.",
  id: "A match's id.",
  seat: "A seat's number.",
  game: "A game's id.",
  board: "A leaderboard's name.",
  name: "A scene's name.",
};

const REFUSED = { $ref: "#/components/responses/Refused" };

const asJson = (schema: object): object => ({ "application/json": { schema } });

function parametersOf({ route, guest }: Operation): object[] {
  const inPath = Array.from(route.matchAll(/:(\w+)/g), ([, name = ""]) => ({
    name,
    in: "path",
    required: true,
    description: IN_PATH[name],
    schema: { type: name === "seat" ? "integer" : "string" },
  }));
  const header = {
    name: "Parea-Guest",
    in: "header",
    required: guest === "required",
    description: "A random id that a client keeps. A ban holds by it.",
    schema: { type: "string" },
  };
  return guest ? [...inPath, header] : inPath;
}

function responsesOf({ status, reply, media = [], conflict }: Operation): object {
  const content = {
    ...(reply && asJson(replySchema(reply))),
    ...Object.fromEntries(media.map((type) => [type, { schema: { type: "string" } }])),
  };
  return {
    [status ?? 200]: { description: STATUS_CODES[status ?? 200], content },
    ...(conflict && { 409: { description: conflict, content: asJson(replySchema(replies.Refusal)) } }),
    "4XX": REFUSED,
    "5XX": REFUSED,
  };
}

function describeOperation(operation: Operation, games: readonly Game[]): object {
  const { summary, description, token, isOpen, body } = operation;
  return {
    summary,
    description,
    security: [...(token ? [{ [token]: [] }] : []), ...(isOpen ? [{}] : [])],
    parameters: parametersOf(operation),
    requestBody: body && { required: !body.safeParse({}).success, content: asJson(bodySchema(body, games)) },
    responses: responsesOf(operation),
  };
}

/** `prefix` is the path that the server is reached under, such as `/games`, or empty. */
export function describeApi(games: readonly Game[], prefix: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, operations] of Object.entries(OPERATIONS_BY_TAG)) {
    for (const [operationId, operation] of Object.entries(operations)) {
      const [method = "", path = ""] = operation.route.replace(/:(\w+)/g, "{$1}").split(" ");
      (paths[path] ??= {})[method.toLowerCase()] = {
        operationId,
        tags: [tag],
        ...describeOperation(operation, games),
      };
    }
  }
  return {
    openapi: "3.1.1",
    info: {
      title: "Parea",
      version: packageVersion(),
      description:
        "A bot can play over HTTP alone. Every answer is sent only after what it reports has been stored.",
    },
    servers: [{ url: prefix || "/" }],
    tags: Object.keys(OPERATIONS_BY_TAG).map((name) => ({ name })),
    paths,
    components: {
      schemas: namedSchemas(games),
      responses: {
        Refused: {
          description: "The request was refused. `error.code` says why.",
          headers: {
            "Retry-After": { description: "Seconds, with a 429 or a 503.", schema: { type: "integer" } },
          },
          content: asJson(replySchema(replies.Refusal)),
        },
      },
      securitySchemes: Object.fromEntries(
        Object.entries(TOKENS).map(([name, description]) => [
          name,
          { type: "http", scheme: "bearer", description },
        ]),
      ),
    },
  };
}
