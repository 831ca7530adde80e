import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import { replies } from "../../../shared/core/replies.ts";
import { addressOf, type Caller, route } from "../../http/route.ts";
import { hashToken } from "../../rooms/identity.ts";
import type { Services } from "../../rooms/services.ts";
import type { OpenFeature } from "../feature.ts";
import { Commons, sceneKey, type Scenes } from "./commons.ts";

/** Gives the key that the walker's place is kept under. */
const walker: Caller<string> = {
  guest: "required",
  identify(request) {
    const guest = request.get("Parea-Guest") ?? "";
    if (guest.length >= 16) return hashToken(`walker:${guest}`);
    throw refusal(
      "bad-request",
      `Send a secret of your own, of 16 characters or more, as "Parea-Guest". Your place is kept under it.`,
    );
  },
};

/** The scenes that players walk about in between games. */
export function commons(scenesFor: (services: Services) => Scenes): OpenFeature {
  return async (context) => {
    const { services, cluster } = context;
    const { limits } = services;
    const open = await Commons.open(context, scenesFor(services));
    const enter = route({
      at: "POST /api/world/connections",
      docs: {
        id: "enterWorld",
        tag: "Commons",
        summary: "Reserve a socket in the Commons",
        description:
          "`Parea-Guest`, of 16 characters or more, names the walker. Without `scene` they are where they left.",
      },
      caller: walker,
      limits: [new RateLimiter(perMinute(limits.joinsPerMinute, "joins"))],
      body: z.object({
        name: z.string(),
        look: z.int().min(0).max(255).default(0),
        scene: z.string().optional(),
        atStart: z.boolean().default(false),
      }),
      reply: replies.Reservation,
      async handle({ who: key, body: { look, scene, atStart, ...body }, request, response }) {
        const name = readLine(body.name, "A name", limits.nameCharacters);
        const who = { key, address: addressOf(request), look, name };
        const loaded = await open.sceneFor(who, scene);
        const isHere = await cluster.route(sceneKey(loaded.bundle.name), request, response);
        return isHere ? open.reserve(who, loaded, atStart) : undefined;
      },
    });
    return { routes: [enter], pages: ["commons"], close: () => open.close() };
  };
}
