// Who in a queue plays with whom.
import { FIRST_RATING } from "../../../../shared/features/accounts/protocol.ts";
import type { Tables } from "../../../store/tables.ts";

type Waiting = Pick<Tables["tickets"], "joined_at" | "rating">;

export interface PartySize {
  least: number;
  most: number;
}

/** A party that is not full waits this long for more. */
export const GATHER_MS = 3000;
/** How far from their own rating somebody looks for company. It has no end, so everybody is matched in time. */
const REACH = { atFirst: 100, moreASecond: 25 };

/** The first party that is ready, around whoever has waited longest. `free` and the party are in order of arrival. */
export function partyAmong<Ticket extends Waiting>(free: Ticket[], size: PartySize, at: number): Ticket[] {
  for (const first of free) {
    const gapTo = ({ rating }: Waiting): number =>
      Math.abs((rating ?? FIRST_RATING) - (first.rating ?? FIRST_RATING));
    const reach = REACH.atFirst + (REACH.moreASecond * Math.max(0, at - first.joined_at)) / 1000;
    const near = free.filter((other) => gapTo(other) <= reach);
    const nearest = near.toSorted((a, b) => gapTo(a) - gapTo(b)).slice(0, readyAmong(near, size, at));
    if (nearest.length > 0) return near.filter((ticket) => nearest.includes(ticket));
  }
  return [];
}

/** How many of these should start now. */
function readyAmong(near: Waiting[], { least, most }: PartySize, at: number): number {
  const enoughSince = near[least - 1]?.joined_at ?? Infinity;
  if (near.length < most && at < enoughSince + GATHER_MS) return 0;
  // Five make three and two, and not four and one who is left waiting.
  const leftOver = near.length - most;
  return leftOver > 0 && leftOver < least ? Math.max(least, near.length - least) : most;
}
