import { z } from "zod";
import { ASSET_KINDS } from "../../../shared/scenes/assets.ts";
import { AddressQueue } from "../../base/address-queue.ts";
import type { ContentTree } from "../../base/content-tree.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import { fileRefusal, nothingAt } from "../../http/errors.ts";
import { flag, named, text, wallTime } from "../../../shared/core/replies.ts";
import { addressOf, anyone, type Call, route, type Route } from "../../http/route.ts";
import type { Services } from "../../rooms/services.ts";
import { loadAssets } from "./assets.ts";
import { scenesOf } from "./scenes.ts";

const tag = "Content";
const SERVED = /^(?:Sprites|AnimatedSprites|Sounds|Particles|Roles|Scenes)\/.+\.(?:png|wav|txt)$/i;

const assets = z.array(z.tuple([text, z.unknown()])).describe("Pairs of a name and its asset.");
const AssetList = z.object({
  maps: assets,
  sprites: assets,
  animatedSprites: assets,
  sounds: assets,
  roles: assets,
  particles: assets,
  warnings: z.array(text),
  errors: z.array(text),
});
const replies = named({
  AssetList,
  SceneBundle: z.object({ name: text, revision: text, text, assets: AssetList }),
  ContentNews: z.object({ isWatched: flag, changedAt: wallTime }),
});

export function contentRoutes(services: Services, tree: ContentTree, isWatched: boolean): Route[] {
  const { clock, limits } = services;
  const scenes = scenesOf(tree, services);
  const lists = new AddressQueue(0);
  const loads = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "loads of scenes"));
  let changedAt = clock.wall();
  tree.onChange(() => (changedAt = Math.max(clock.wall(), changedAt + 1)));

  return [
    route({
      at: "GET /api/scenes/:name",
      docs: { id: "readScene", tag, summary: "Read a scene, with all that it needs" },
      caller: anyone,
      limits: [loads],
      reply: replies.SceneBundle,
      handle: async ({ request }) =>
        (await scenes.load(String(request.params.name), addressOf(request))).bundle,
    }),
    route({
      at: "POST /api/assets",
      docs: { id: "readAssets", tag, summary: "Read assets by name" },
      caller: anyone,
      limits: [loads],
      body: z.partialRecord(z.enum(ASSET_KINDS), z.array(z.string().max(200)).max(2000)),
      reply: replies.AssetList,
      handle: ({ body, request }) => lists.take(addressOf(request), () => loadAssets(tree, body)),
    }),
    route({
      at: "GET /api/content",
      docs: { id: "readContentNews", tag, summary: "See when a content file last changed" },
      caller: anyone,
      reply: replies.ContentNews,
      handle: () => ({ isWatched, changedAt }),
    }),
    route({ at: "GET /content/*path", caller: anyone, handle: (call) => sendFile(tree, call) }),
  ];
}

async function sendFile(tree: ContentTree, { request, response }: Call<void, unknown>): Promise<void> {
  const names = request.params.path as string[];
  // A user's folder can hold other things too, even the data folder.
  const found = SERVED.test(names.join("/")) ? await tree.find(names) : null;
  if (!found || found.isFolder) throw nothingAt(request);
  // An address with a version is only given out while it names those bytes.
  const caching = request.query.v === undefined ? {} : { immutable: true, maxAge: "1y" };
  const error = await new Promise((done) =>
    response.sendFile(found.names.join("/"), { root: found.root, ...caching }, done),
  );
  if (error && !response.headersSent) throw fileRefusal(error, request);
}
