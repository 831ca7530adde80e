// The OpenAPI 3.1 description of a server's routes.
import { STATUS_CODES } from "node:http";
import { z, type ZodType } from "zod";
import {
  createDocument,
  type ZodOpenApiContentObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from "zod-openapi";
import type { Game } from "../../shared/core/game.ts";
import { packageVersion } from "../base/package-files.ts";
import { requests } from "../../shared/core/requests.ts";
import { replies } from "../../shared/core/replies.ts";
import type { Route } from "./route.ts";

const IN_PATH: Record<string, ZodType> = {
  code: z.string().describe("A room's invite code, in any letter case, with or without its dash."),
  id: z.string().describe("A match's id."),
  seat: z.int().describe("A seat's number."),
  spectator: z.string().describe("A spectator's id."),
};
const GUEST = z.string().describe("A random id that a client keeps. Its seat, mute or ban holds by it.");
const ACCOUNT = z.string().optional().describe("An account's token. The same holds by it on any device.");
const REFUSED = { $ref: "#/components/responses/Refused" };

const asJson = (schema: ZodType): ZodOpenApiContentObject => ({ "application/json": { schema } });

/** A route takes any config or action, and leaves it to the room's game. The description says what that takes. */
function bodiesByGame(games: readonly Game[]): Map<ZodType, ZodType> {
  const named = (game: Game, part: "config" | "action"): ZodType =>
    game[part].meta({ ...game[part].meta(), id: `${game.id.replace(/[^\w.-]/g, "_")}.${part}` });
  const configs = games.map((game) => named(game, "config"));
  const newMatches = games.map(({ id, title }, i) =>
    requests.newMatch
      .extend({ game: z.literal(id), config: z.optional(configs[i] as ZodType) })
      .meta({ title }),
  );
  const fromReplay = requests.newRoom.pick({ from: true, public: true }).required({ from: true });
  return new Map<ZodType, ZodType>([
    [requests.act, requests.act.extend({ action: z.union(games.map((game) => named(game, "action"))) })],
    [requests.settings, requests.settings.extend({ config: z.union(configs).optional() })],
    [requests.newRoom, z.union([...newMatches, fromReplay.meta({ title: "From a replay" })])],
  ]);
}

function operationOf(route: Route, bodies: Map<ZodType, ZodType>): ZodOpenApiOperationObject {
  const { at, docs, caller, body, reply, status = 200 } = route;
  const { id, tag, summary, description, conflict, media = [] } = docs as NonNullable<Route["docs"]>;
  const { token, guest, account } = caller;
  const inPath = Array.from(at.matchAll(/:(\w+)/g), ([, name = ""]) => [name, IN_PATH[name] ?? z.string()]);
  const content = {
    ...(reply && asJson(reply)),
    ...Object.fromEntries(media.map((type) => [type, { schema: z.string() }])),
  };
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: [...(token ? [{ [token.name]: [] }] : []), ...(token?.isOptional ? [{}] : [])],
    requestParams: {
      path: z.object(Object.fromEntries(inPath)),
      header: z.object({
        ...(guest && { "Parea-Guest": guest === "required" ? GUEST : GUEST.optional() }),
        ...(account && { "Parea-Account": ACCOUNT }),
      }),
    },
    requestBody: body && { required: !body.safeParse({}).success, content: asJson(bodies.get(body) ?? body) },
    responses: {
      [status]: { description: STATUS_CODES[status], content },
      ...(conflict && { 409: { description: conflict, content: asJson(replies.Refusal) } }),
      "4XX": REFUSED,
      "5XX": REFUSED,
    },
  };
}

/** `prefix` is the path that the server is reached under, such as `/games`, or empty. */
export function describeApi(
  routes: readonly Route[],
  games: readonly Game[],
  { prefix, title }: { prefix: string; title: string },
): object {
  const described = routes.filter(({ docs }) => docs);
  const bodies = bodiesByGame(games);
  const paths: ZodOpenApiPathsObject = {};
  for (const route of described) {
    const [method = "", path = ""] = route.at.replace(/:(\w+)/g, "{$1}").split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(route, bodies) };
  }
  const tokens = described.flatMap(({ caller }) => caller.token ?? []);
  return createDocument(
    {
      openapi: "3.1.1",
      info: {
        title,
        version: packageVersion(),
        description:
          "A bot can play over HTTP alone. Every answer is sent only after what it reports has been stored.",
      },
      servers: [{ url: prefix || "/" }],
      tags: Array.from(new Set(described.map(({ docs }) => docs?.tag ?? "")), (name) => ({ name })),
      paths,
      components: {
        responses: {
          Refused: {
            description: "The request was refused. `error.code` says why.",
            headers: z.object({
              "Retry-After": z.int().optional().describe("Seconds, with a 429 or a 503."),
            }),
            content: asJson(replies.Refusal),
          },
        },
        securitySchemes: Object.fromEntries(
          tokens.map(({ name, description }) => [name, { type: "http", scheme: "bearer", description }]),
        ),
      },
    },
    {
      override({ jsonSchema, io }) {
        // A later release may add a field to a reply.
        if (io === "output" && jsonSchema.additionalProperties === false)
          delete jsonSchema.additionalProperties;
        // Such a list is what the settings form offers, besides an upload.
        if (!jsonSchema.upload || !jsonSchema.enum) return;
        jsonSchema.examples = jsonSchema.enum;
        delete jsonSchema.enum;
      },
    },
  );
}
