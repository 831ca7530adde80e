import type { Request, Response } from "express";
import pLimit from "p-limit";
import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import type { Listing } from "../../../shared/features/studio/protocol.ts";
import { isSameThing, type Thing, THING_KINDS } from "../../../shared/features/studio/things.ts";
import { faultInName } from "../../../shared/scenes/names.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import { isSecret } from "../../base/secret.ts";
import { addressOf, type Caller, route, type Route } from "../../http/route.ts";
import type { Services } from "../../rooms/services.ts";
import { exportWorkspace, importArchive } from "./archive.ts";
import type { Draft } from "./draft.ts";
import { listTree } from "./listing.ts";
import type { Studio } from "./studio.ts";
import { unzip } from "./unzip.ts";
import { usesOf } from "./uses.ts";
import type { Workspace } from "./workspace.ts";

const THING = z.object({ kind: z.enum(THING_KINDS), name: z.string() });
const NAMED = z.object({ name: z.string() });
const NUMBERED = z.object({ id: z.coerce.number().int() });
const ONE = "/studio/api/things/:kind/:name";

/** Whoever has the editor link. */
function editorWith(key: string, { clock, limits }: Services): Caller<void> {
  const wrongKeys = new RateLimiter<string>(perMinute(limits.wrongCodesPerMinute, "wrong editor links"));
  return {
    identify(request, response) {
      response.set("Cache-Control", "no-store");
      if (isSecret(request.get("Authorization") ?? "", `Bearer ${key}`)) return;
      wrongKeys.take(addressOf(request), clock.now());
      throw refusal("bad-link", "Editing needs the editor link, which the host prints when it starts.");
    },
  };
}

export function studioRoutes(services: Services, studio: Studio, workspace: Workspace, key: string): Route[] {
  const { clock, limits } = services;
  const caller = editorWith(key, services);
  const upload = limits.uploadBytes;
  /** An archive is whole in memory, and can be a thousand times its upload. So there is one at a time. */
  const inTurn = pLimit(1);
  const joins = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "joins"));
  let changedAt = clock.wall();
  workspace.tree.onChange(() => (changedAt = Math.max(clock.wall(), changedAt + 1)));

  const draftOf = (request: Request): Promise<Draft> => studio.draftOf(thingOf(request));

  async function sameDraft(request: Request): Promise<Draft> {
    const draft = await draftOf(request);
    if (draft.lineage === request.query.lineage) return draft;
    throw refusal("other-draft", "The host has begun another draft of this. Connect again.");
  }

  return [
    route({
      at: "GET /studio/api/things",
      caller,
      async handle(): Promise<Listing> {
        const { sounds } = await listTree(workspace.tree);
        return { things: await studio.things(), sounds, deleted: await studio.bin.list(), changedAt };
      },
    }),
    route({
      at: "GET /studio/api/archive",
      caller,
      async handle({ request, response }) {
        const changes = request.query.unsaved === "true" ? await studio.unsavedChanges() : [];
        sendBytes(response.type("zip"), await inTurn(() => exportWorkspace(workspace, changes)));
      },
    }),
    route({
      at: "POST /studio/api/archive",
      caller,
      upload,
      handle: ({ request }) =>
        inTurn(() => importArchive(workspace, bytesOf(request), limits, request.query.replace === "true")),
    }),
    route({
      at: `PUT ${ONE}`,
      caller,
      upload,
      status: 201,
      handle: ({ request }) =>
        inTurn(async () => studio.create(thingOf(request), await unzip(bytesOf(request), limits))),
    }),
    route({
      at: `GET ${ONE}/uses`,
      caller,
      handle: ({ request }) => usesOf(thingOf(request), studio, workspace),
    }),
    route({
      at: `DELETE ${ONE}`,
      caller,
      async handle({ request }) {
        const asked = thingOf(request);
        // As it is spelt in the workspace, which is how it should come back.
        const { kind, name } = (await studio.things()).find((each) => isSameThing(each, asked)) ?? asked;
        const sheets = request.query.sheets === "true" ? (await usesOf(asked, studio, workspace)).sheets : [];
        await studio.remove([
          { kind, name },
          ...sheets.map((sheet): Thing => ({ kind: "sprite", name: sheet })),
        ]);
      },
    }),
    route({
      at: "POST /studio/api/deleted/:id/restore",
      caller,
      handle: ({ request }) => studio.restore(parse(NUMBERED, request.params, "path").id),
    }),
    route({
      at: `POST ${ONE}/copies`,
      caller,
      body: NAMED,
      status: 201,
      handle: async ({ body: { name }, request }) =>
        studio.create({ ...thingOf(request), name }, await (await draftOf(request)).files()),
    }),
    route({
      at: `POST ${ONE}/connections`,
      caller,
      limits: [joins],
      body: NAMED,
      handle: ({ body, request }) =>
        studio.admit(thingOf(request), readLine(body.name, "A name", limits.nameCharacters)),
    }),
    route({
      at: `POST ${ONE}/save`,
      caller,
      body: z.object({ overwrite: z.boolean().default(false) }),
      handle: async ({ body, request }) => (await draftOf(request)).save(body.overwrite, upload),
    }),
    route({
      at: `POST ${ONE}/revert`,
      caller,
      handle: async ({ request }) => (await draftOf(request)).revert(),
    }),
    route({
      at: `POST ${ONE}/compare`,
      caller,
      handle: async ({ request }) => (await draftOf(request)).compare(),
    }),
    route({
      at: `POST ${ONE}/pull`,
      caller,
      upload,
      handle: async ({ request, response }) =>
        sendBytes(response, await (await sameDraft(request)).since(bytesOf(request))),
    }),
    route({
      at: `POST ${ONE}/push`,
      caller,
      upload: limits.draftBytes,
      handle: async ({ request }) =>
        (await sameDraft(request)).apply(bytesOf(request), request.query.peer, limits),
    }),
  ];
}

function thingOf(request: Request): Thing {
  const thing = parse(THING, request.params, "path");
  const fault = faultInName(thing.name);
  if (fault) throw refusal("bad-request", `The name ${fault}.`);
  return thing;
}

const bytesOf = (request: Request): Buffer => (request.body as Buffer | undefined) ?? Buffer.alloc(0);

function sendBytes(response: Response, bytes: Uint8Array): void {
  response.send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}
