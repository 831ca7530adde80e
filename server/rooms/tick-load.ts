import { refusal } from "../../shared/core/refusal.ts";
import type { Clock } from "../base/clock.ts";

const WINDOW_MS = 2000;
/** With fewer matches than this, late ticks are the doing of something else, and one more match is not the trouble. */
const MATCHES_THAT_COUNT = 8;
const MOST_LATE_SHARE = 0.05;

/** How well a process keeps up with the ticks of all its real-time matches. */
export class TickLoad {
  /** The matches that are ticking. */
  readonly running = new Set<object>();
  ticks = 0;
  /** Those that ran over half a tick after they were due. */
  lateTicks = 0;
  readonly #clock: Clock;
  #window = { at: -Infinity, worked: 0, ticks: 0, lateTicks: 0 };
  #last = { busyPercent: 0, lateShare: 0 };

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  note(now: number, isLate: boolean): void {
    this.ticks++;
    if (isLate) this.lateTicks++;
    const since = this.#window;
    if (now - since.at < WINDOW_MS) return;
    const { ticks, lateTicks } = this;
    this.#window = { at: now, worked: this.#clock.worked(), ticks, lateTicks };
    this.#last = {
      busyPercent: (100 * (this.#window.worked - since.worked)) / (now - since.at),
      lateShare: (lateTicks - since.lateTicks) / (ticks - since.ticks),
    };
  }

  /** Refuses a new match before it would spoil those that are running. */
  requireSpace(mostBusyPercent: number): void {
    const { busyPercent, lateShare } = this.#last;
    const { size } = this.running;
    if (size === 0 || mostBusyPercent >= 100) return;
    if (busyPercent > mostBusyPercent || (size >= MATCHES_THAT_COUNT && lateShare > MOST_LATE_SHARE))
      throw refusal(
        "unavailable",
        "This server is running all the real-time matches that it can. Try again in a minute.",
        10,
      );
  }
}
