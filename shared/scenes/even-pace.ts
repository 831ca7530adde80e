import { refusal } from "../core/refusal.ts";
import { excerpt } from "../core/text.ts";
import { type Animation, PACES } from "./files/animations-file.ts";
import { FRAME_MS } from "./frames.ts";

/** Less than a third of a screen's frame, and as near as a GIF's hundredths of a second can come to a time. */
const UNSEEN_MS = 5;
const MOST_STEPS = 10_000;

/** An animation has one pace. Frames with times of their own keep them by being repeated at the slowest pace that fits. */
export function evenlyPaced(name: string, timed: readonly { frame: number; ms: number }[]): Animation {
  const times = [...new Set(timed.map(({ ms }) => Math.max(PACES.least, ms)))];
  const stepsAt = (pace: number, ms: number): number => Math.max(1, Math.round(ms / pace));
  const fits = (pace: number): boolean =>
    times.every((ms) => Math.abs(stepsAt(pace, ms) * pace - ms) <= UNSEEN_MS);
  const shortest = Math.min(...times);
  let pace = shortest;
  for (let parts = 2; pace > PACES.most || (pace > PACES.least && !fits(pace)); parts++)
    pace = Math.max(PACES.least, Math.round(shortest / parts));
  // A GIF at the usual pace takes turns at 130 and 120.
  if (times.length > 1 && fits(FRAME_MS) && pace < FRAME_MS) pace = FRAME_MS;

  if (timed.reduce((sum, { ms }) => sum + stepsAt(pace, ms), 0) > MOST_STEPS) {
    const why = `its frames' times would take more than ${MOST_STEPS} steps of ${pace} ms`;
    throw refusal("too-large", `The animation "${excerpt(name)}" is too long: ${why}.`);
  }
  const frames = timed.flatMap(({ frame, ms }) => Array<number>(stepsAt(pace, ms)).fill(frame));
  return pace === FRAME_MS ? { name, frames } : { name, frames, ms: pace };
}
