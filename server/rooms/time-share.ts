import type { Clock } from "../base/clock.ts";
import { Bucket } from "../base/rate-limiter.ts";

const BURST_MS = 200;
/** No player notices a pause this short. */
const FREE_MS = 8;
/** A longer one is felt in every room, so they must be rare: this many milliseconds of them a second. */
const LONG_PAUSES = { perSecond: 4, burst: 50, message: "" };
/** So that no wait is longer than a client's patience. */
const MOST_CHARGED_MS = 28;
/** With no other room at work for this long, a room has the server to itself. */
const ALONE_MS = 5000;

/** Which room worked last and when, when another did, and a reading of the processor time, which is slow to take. */
const thread = { by: "", at: -Infinity, otherAt: -Infinity, readAt: -Infinity, worked: 0 };

/** Charges a room for the time that it takes of the thread which runs all rooms, and says how long it must wait. */
export class TimeShare {
  readonly #clock: Clock;
  readonly #room: string;
  readonly #isUnlimited: boolean;
  readonly #all: Bucket;
  readonly #long = new Bucket(LONG_PAUSES);
  #began = 0;
  #workedBefore = 0;

  /** Shares with the same `room` do not count as each other's company. */
  constructor(clock: Clock, percent: number, room: string) {
    this.#clock = clock;
    this.#room = room;
    this.#isUnlimited = percent >= 100;
    this.#all = new Bucket({ perSecond: percent * 10, burst: BURST_MS, message: "" });
  }

  get waitMs(): number {
    const now = this.#clock.now();
    return Math.max(this.#all.wait(now), this.#long.wait(now));
  }

  begin(): void {
    const now = (this.#began = this.#clock.now());
    if (Math.abs(now - thread.readAt) > FREE_MS / 2)
      Object.assign(thread, { readAt: now, worked: this.#clock.worked() });
    this.#workedBefore = thread.worked;
  }

  end(): void {
    const now = this.#clock.now();
    if (thread.by !== this.#room) thread.otherAt = thread.at;
    thread.by = this.#room;
    thread.at = now;
    if (this.#isUnlimited || now - thread.otherAt > ALONE_MS) return;

    const passed = now - this.#began;
    // On a busy machine a long time can be another program's doing.
    const ms = passed > FREE_MS ? Math.min(passed, this.#clock.worked() - this.#workedBefore) : passed;
    this.#all.spend(now, ms);
    if (ms > FREE_MS) this.#long.spend(now, Math.min(ms - FREE_MS, MOST_CHARGED_MS));
  }

  /** Between `begin` and `end`, for a wait in which others have the thread. */
  apartFrom<T>(work: Promise<T>): Promise<T> {
    this.end();
    return work.finally(() => this.begin());
  }
}
