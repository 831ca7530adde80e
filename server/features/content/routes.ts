import { Router } from "express";
import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { ASSET_KINDS, type ContentNews } from "../../../shared/scenes/assets.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { addressOf } from "../../http/lookup.ts";
import type { Services } from "../../rooms/services.ts";
import { AddressQueue } from "../../base/address-queue.ts";
import { loadAssets } from "./assets.ts";
import { drawingFor, loadScene } from "./scenes.ts";
import type { ContentTree } from "../../base/content-tree.ts";

const SERVED = /^(?:Sprites|AnimatedSprites|Sounds|Particles|Roles|Scenes)\/.+\.(?:png|wav|txt)$/i;
export const NEEDS = z.partialRecord(z.enum(ASSET_KINDS), z.array(z.string().max(200)).max(2000));

export function contentRoutes(services: Services, tree: ContentTree, isWatched: boolean): Router {
  const { clock, limits } = services;
  const router = Router();
  const lists = new AddressQueue(0);
  const loads = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "loads of scenes"));
  router.use(["/api/scenes", "/api/assets"], (request, _response, next) => {
    loads.take(addressOf(request), clock.now());
    next();
  });

  router.get("/api/scenes/:name", async (request, response) => {
    response.json(
      (await loadScene(tree, request.params.name, drawingFor(services, addressOf(request)))).bundle,
    );
  });
  let changedAt = clock.wall();
  tree.onChange(() => (changedAt = Math.max(clock.wall(), changedAt + 1)));
  router.get(
    "/api/content",
    (_request, response) => void response.json({ isWatched, changedAt } satisfies ContentNews),
  );
  router.post("/api/assets", async (request, response) => {
    const needs = parse(NEEDS, request.body, "body");
    response.json(await lists.take(addressOf(request), () => loadAssets(tree, needs)));
  });
  router.get("/content/*path", async (request, response, next) => {
    // A user's folder can hold other things too, even the data folder.
    if (!SERVED.test(request.params.path.join("/"))) return next();
    const found = await tree.find(request.params.path);
    if (!found || found.isFolder) return next();
    // An address with a version is only given out while it names those bytes.
    const caching = request.query.v === undefined ? {} : { immutable: true, maxAge: "1y" };
    response.sendFile(
      found.names.join("/"),
      { root: found.root, ...caching },
      (error) => error && !response.headersSent && next(),
    );
  });
  return router;
}
