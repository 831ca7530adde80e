import { z } from "zod";
import { CODE_LENGTH } from "../../../shared/core/invite-code.ts";
import { MOST_SEATS_ASKED, type Whereabouts } from "../../../shared/features/transfer/protocol.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import { anyone, route, type Route } from "../../http/route.ts";
import { storageRefusal } from "../../rooms/errors.ts";
import { hashToken } from "../../rooms/identity.ts";
import { holderOf } from "../../rooms/roster.ts";
import type { Services } from "../../rooms/services.ts";

const seat = z.strictObject({
  code: z.string().regex(new RegExp(`^[A-Z0-9]{${CODE_LENGTH}}$`), "expected a room's code"),
  token: z.string().max(200),
});

/** For a lobby's list. It loads no room and makes nobody present, and without a token it gives no code away. */
export function whereaboutsRoute({ store, limits }: Services): Route {
  return route({
    at: "POST /api/whereabouts",
    docs: { id: "findMovedRooms", tag: "Transfer", summary: "See which of your rooms have moved, and where" },
    caller: anyone,
    limits: [new RateLimiter(perMinute(limits.joinsPerMinute, "lists of rooms"))],
    body: z.strictObject({ seats: z.array(seat).max(MOST_SEATS_ASKED) }),
    reply: z.array(z.object({ code: z.string(), movedTo: z.string() }).meta({ id: "Whereabouts" })),
    async handle({ body }) {
      const moved: Whereabouts[] = [];
      for (const { code, token } of body.seats) {
        const room = await store.readRoom(code).catch((error: unknown) => {
          throw storageRefusal(error);
        });
        if (room?.move?.stage === "gone" && holderOf(room, hashToken(token)))
          moved.push({ code, movedTo: room.move.to });
      }
      return moved;
    },
  });
}
