import type { Seat } from "../../shared/core/game.ts";
import type { Limits } from "../../shared/core/limits.ts";
import { RateLimiter } from "../base/rate-limiter.ts";

/** They belong to the seat and not to its connection, so connecting again does not refill them. */
export interface SeatRates {
  /** A spectator's are under a text that stands for them. */
  actions: RateLimiter<Seat | string>;
  chat: RateLimiter<Seat | string>;
  signals: RateLimiter<Seat>;
}

const CHAT = { perSecond: 1, burst: 10, message: "At most one chat line a second, in bursts of 10." };
const SIGNALS = { perSecond: 20, burst: 20, message: "At most 20 signals a second." };

export function seatRates({ actionsPerSecond, actionBurst }: Limits): SeatRates {
  const message = `At most ${actionsPerSecond} actions a second, in bursts of ${actionBurst}.`;
  return {
    actions: new RateLimiter({ perSecond: actionsPerSecond, burst: actionBurst, message }),
    chat: new RateLimiter(CHAT),
    signals: new RateLimiter(SIGNALS),
  };
}
