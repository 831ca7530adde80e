import { Router } from "express";
import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import type { ContentTree } from "../../base/content-tree.ts";
import { addressOf } from "../../http/lookup.ts";
import type { OpenFeature } from "../feature.ts";
import { hashToken } from "../../rooms/identity.ts";
import { World, WORLD_KEY } from "./commons.ts";

export const CONNECT = z.object({
  name: z.string(),
  look: z.int().min(0).max(255).default(0),
  scene: z.string().optional(),
  atStart: z.boolean().default(false),
});

export function worldPart(tree: ContentTree): OpenFeature {
  return ({ services, rooms }) => {
    const { clock, cluster, limits } = services;
    const world = new World(services, rooms, tree);
    const joins = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "joins"));
    const routes = Router().post(
      "/api/world/connections",
      cluster.at(() => WORLD_KEY),
      async (request, response) => {
        const address = addressOf(request);
        joins.take(address, clock.now());
        const guest = request.get("Parea-Guest") ?? "";
        if (guest.length < 16) {
          throw refusal(
            "bad-request",
            `Send a secret of your own, of 16 characters or more, as "Parea-Guest". Your place is kept under it.`,
          );
        }
        const { name, look, scene, atStart } = parse(CONNECT, request.body, "body");
        const who = {
          key: hashToken(`walker:${guest}`),
          address,
          look,
          name: readLine(name, "A name", limits.nameCharacters),
        };
        response.json(await world.reserve(who, scene, atStart));
      },
    );
    return { routes, close: () => world.close() };
  };
}
