// Taking a room over from the host's own page. Only its operator may, since this process then connects to the link.
import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import type { TakeOver, TakeOverReply } from "../../../shared/features/transfer/protocol.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import { isSecret } from "../../base/secret.ts";
import { addressOf, type Caller, route, type Route } from "../../http/route.ts";
import type { Services } from "../../rooms/services.ts";
import type { Receiver } from "./adoption.ts";
import { type Link, readLink } from "./link.ts";

export type Adopt = (link: Link, progress: Receiver["progress"]) => Promise<unknown>;

/**
 * Whoever has the key that the host prints. To come from loopback proves nothing, since every player does behind
 * a proxy or a tunnel, and so does any page that is open on this machine.
 */
function operatorWith(key: string, { clock, limits }: Services): Caller<void> {
  const wrongKeys = new RateLimiter<string>(perMinute(limits.wrongCodesPerMinute, "wrong keys"));
  return {
    identify(request) {
      if (isSecret(request.get("Authorization") ?? "", `Bearer ${key}`)) return;
      wrongKeys.take(addressOf(request), clock.now());
      throw refusal("bad-link", "This needs the operator's link, which the host prints when it starts.");
    },
  };
}

function linkIn(text: string): Link {
  try {
    return readLink(text, "The page");
  } catch (error) {
    throw refusal("bad-request", messageOf(error));
  }
}

/** A copy can outlast a request and a page, so one route starts it and the other tells how it stands. */
export function takeOverRoutes(services: Services, key: string, adopt: Adopt): Route[] {
  const caller = operatorWith(key, services);
  let takeOver: TakeOver | null = null;

  async function pull(link: Link): Promise<void> {
    const room = { code: link.code, sender: link.sender };
    takeOver = { ...room, stage: "copying", entries: 0, of: 0 };
    try {
      await adopt(link, (entries, of) => (takeOver = { ...room, stage: "copying", entries, of }));
      takeOver = { ...room, stage: "done" };
    } catch (error) {
      if (!(error instanceof Failure)) services.log.error({ err: error }, "a room could not be taken over");
      takeOver = { ...room, stage: "failed", message: messageOf(error) };
    }
  }

  return [
    route({ at: "GET /api/take-over", caller, handle: (): TakeOverReply => ({ takeOver }) }),
    route({
      at: "POST /api/take-over",
      caller,
      body: z.strictObject({ link: z.string().max(2000) }),
      handle({ body }): TakeOverReply {
        const link = linkIn(body.link);
        if (takeOver?.stage !== "copying") void pull(link);
        else if (takeOver.code !== link.code)
          throw refusal("wrong-phase", "This host is taking another room over. Wait for that to end.");
        return { takeOver };
      },
    }),
  ];
}
