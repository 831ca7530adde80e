import { setTimeout as sleep } from "node:timers/promises";
import { repeat, withinTime } from "../../base/clock.ts";
import type { OpenFeature } from "../feature.ts";
import queries, { type MatchEnd } from "./queries.ts";

export const LOOK_EVERY_MS = 250;
export const LONGEST_CALL_MS = 30_000;
/** A call that has no answer by then died with its process. */
const LEASE_MS = LONGEST_CALL_MS + 5000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 600_000;
const MOST_AT_ONCE = 16;
/** For the calls that are under way when the server closes. The others are made again after the next start. */
const GOODBYE_MS = 2000;

/** Tells the program of each match that ends. A process that `isAlone` need wait for no other's lease. */
export function endings(
  hook: (ended: MatchEnd, signal: AbortSignal) => unknown,
  isAlone: boolean,
): OpenFeature {
  return async ({ services: { store, clock, log } }) => {
    const waiting = store.queries(queries);
    const calls = new Set<Promise<void>>();
    const closed = new AbortController();
    let isFailing = false;
    function complain(error: unknown): void {
      if (!isFailing && !closed.signal.aborted)
        log.warn({ err: error }, "onMatchEnd cannot be called for now");
      isFailing = true;
    }

    async function tell(ended: MatchEnd, tries: number): Promise<void> {
      const { match } = ended;
      try {
        await withinTime(clock, LONGEST_CALL_MS, (signal) => hook(ended, signal), closed.signal);
      } catch (error) {
        if (closed.signal.aborted) return;
        const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (tries - 1), LONGEST_RETRY_MS);
        const dueAt = clock.wall() + retryMs;
        log.error({ err: error, match, tries, retryMs }, "onMatchEnd failed, and will be called again");
        return waiting.postpone(match, dueAt);
      }
      await waiting.settle(match);
    }

    async function look(): Promise<void> {
      const at = clock.wall();
      const taking = {
        at,
        until: at + LEASE_MS,
        latest: at + 2 * LONGEST_RETRY_MS,
        most: MOST_AT_ONCE - calls.size,
      };
      for (const { ended, tries } of await waiting.takeDue(taking)) {
        const call = tell(ended, tries)
          .catch(complain)
          .finally(() => calls.delete(call));
        calls.add(call);
      }
      isFailing = false;
    }

    if (isAlone) await waiting.makeAllDue();
    let stopLooking: (() => Promise<void>) | undefined;
    // A little later, so that the hook finds the server that the program is still being handed.
    const cancelStart = clock.after(LOOK_EVERY_MS, () => {
      stopLooking = repeat(clock, LOOK_EVERY_MS, () => look().catch(complain));
    });
    return {
      async close() {
        cancelStart();
        const finished = Promise.resolve(stopLooking?.()).then(() => Promise.all(calls));
        await Promise.race([finished, sleep(GOODBYE_MS, undefined, { ref: false })]);
        closed.abort();
      },
    };
  };
}
