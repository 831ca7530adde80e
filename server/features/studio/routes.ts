import express, { type Request, type RequestHandler, type Response, Router } from "express";
import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import { faultInName } from "../../../shared/scenes/names.ts";
import type { Listing } from "../../../shared/features/studio/protocol.ts";
import { type Thing, THING_KINDS } from "../../../shared/features/studio/things.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { addressOf } from "../../http/lookup.ts";
import { isSecret } from "../../base/secret.ts";
import type { Services } from "../../rooms/services.ts";
import { exportWorkspace, importArchive } from "./archive.ts";
import type { Draft } from "./draft.ts";
import { listTree } from "./listing.ts";
import type { Studio } from "./studio.ts";
import { Serial } from "./serial.ts";
import { unzip } from "./unzip.ts";
import type { Workspace } from "./workspace.ts";

const THING = z.object({ kind: z.enum(THING_KINDS), name: z.string() });
const NAMED = z.object({ name: z.string() });
const SAVE = z.object({ overwrite: z.boolean().default(false) });

/** Mounted at `/studio/api`. No body is read until the editor link's secret has been seen. */
export function studioRoutes(services: Services, studio: Studio, workspace: Workspace, key: string): Router {
  const { clock, limits } = services;
  const router = Router();
  const json = express.json({ limit: limits.jsonBodyBytes, type: () => true });
  const upload = bytesUpTo(limits.uploadBytes);
  const wrongKeys = new RateLimiter<string>(perMinute(limits.wrongCodesPerMinute, "wrong editor links"));
  const joins = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "joins"));
  /** An archive is whole in memory, and can be a thousand times its upload. So there is one at a time. */
  const archives = new Serial();
  let changedAt = clock.wall();
  workspace.tree.onChange(() => (changedAt = Math.max(clock.wall(), changedAt + 1)));

  router.use((request, response, next) => {
    response.set("Cache-Control", "no-store");
    if (isSecret(request.get("Authorization") ?? "", `Bearer ${key}`)) return next();
    wrongKeys.take(addressOf(request), clock.now());
    throw refusal("bad-link", "Editing needs the editor link, which the host prints when it starts.");
  });

  router.get("/things", async (_request, response) => {
    const { things, sounds } = await listTree(workspace.tree);
    const listed = things.map((thing) => ({ ...thing, editors: studio.editorsOf(thing) }));
    response.json({ things: listed, sounds, changedAt } satisfies Listing);
  });
  router.get("/archive", async (_request, response) =>
    sendBytes(response.type("zip"), await archives.take(() => exportWorkspace(workspace))),
  );
  router.post("/archive", upload, async (request, response) => {
    const replaces = request.query.replace === "true";
    response.json(await archives.take(() => importArchive(workspace, bodyOf(request), limits, replaces)));
  });

  const one = "/things/:kind/:name";
  router.put(one, upload, async (request, response) => {
    await archives.take(async () => studio.create(thingOf(request), await unzip(bodyOf(request), limits)));
    response.status(201).json({});
  });
  router.delete(one, async (request, response) => {
    await studio.remove(thingOf(request));
    response.json({});
  });
  router.post(`${one}/copies`, json, async (request, response) => {
    const thing = thingOf(request);
    const { name } = parse(NAMED, request.body, "body");
    await studio.create({ ...thing, name }, await (await studio.draftOf(thing)).files());
    response.status(201).json({});
  });
  router.post(`${one}/connections`, json, async (request, response) => {
    joins.take(addressOf(request), clock.now());
    const name = readLine(parse(NAMED, request.body, "body").name, "A name", limits.nameCharacters);
    response.json(await studio.admit(thingOf(request), name));
  });
  router.post(`${one}/save`, json, async (request, response) => {
    const { overwrite } = parse(SAVE, request.body ?? {}, "body");
    await (await studio.draftOf(thingOf(request))).save(overwrite, limits.uploadBytes);
    response.json({});
  });
  router.post(`${one}/revert`, async (request, response) => {
    await (await studio.draftOf(thingOf(request))).revert();
    response.json({});
  });

  router.post(`${one}/compare`, async (request, response) => {
    await (await studio.draftOf(thingOf(request))).compare();
    response.json({});
  });

  const sameDraft = async (request: Request): Promise<Draft> => {
    const draft = await studio.draftOf(thingOf(request));
    if (draft.lineage === request.query.lineage) return draft;
    throw refusal("other-draft", "The host has begun another draft of this. Connect again.");
  };
  router.post(`${one}/pull`, upload, async (request, response) => {
    sendBytes(response, await (await sameDraft(request)).since(bodyOf(request)));
  });
  // An update has a picture's pixels unpacked.
  router.post(`${one}/push`, bytesUpTo(limits.unpackedBytes), async (request, response) => {
    await (await sameDraft(request)).apply(bodyOf(request), request.query.peer);
    response.json({});
  });
  return router;
}

function thingOf(request: Request): Thing {
  const thing = parse(THING, request.params, "path");
  const fault = faultInName(thing.name);
  if (fault) throw refusal("bad-request", `The name ${fault}.`);
  return thing;
}

function bytesUpTo(limit: number): RequestHandler {
  const read = express.raw({ limit, type: () => true, inflate: false });
  return (request, response, next) => {
    const tooLarge = refusal("too-large", `An upload can have at most ${limit} bytes.`);
    if (Number(request.get("Content-Length")) > limit) throw tooLarge;
    read(request, response, (error?: unknown) =>
      next((error as { status?: number } | undefined)?.status === 413 ? tooLarge : error),
    );
  };
}

const bodyOf = (request: Request): Buffer => (request.body as Buffer | undefined) ?? Buffer.alloc(0);

function sendBytes(response: Response, bytes: Uint8Array): void {
  response.send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}
