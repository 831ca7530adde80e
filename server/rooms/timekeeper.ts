import type { GameTime } from "../../shared/core/game.ts";
import { repeat } from "../base/clock.ts";
import type { Room } from "./draft.ts";
import type { Services } from "./services.ts";

export const NOTE_TIMES_EVERY_MS = 2000;

/**
 * Each move stores its time. This notes the clocks of matches in which people are thinking, all in one write, so
 * that a crash sets none back by more than a few seconds. Gives the function that stops it.
 */
export function keepTime({ clock, store, log }: Services, rooms: ReadonlySet<Room>): () => Promise<void> {
  return repeat(clock, NOTE_TIMES_EVERY_MS, async () => {
    const times = [...rooms]
      .filter(
        ({ match, presence }) =>
          match.now() - match.runner.time >= NOTE_TIMES_EVERY_MS && presence.isAnyoneHere,
      )
      .map(({ match }): [string, GameTime] => [match.record.id, match.now()]);
    if (times.length === 0) return;
    await store
      .noteTimes(times)
      .catch((error: unknown) => log.debug({ err: error }, "could not note game times"));
  });
}
