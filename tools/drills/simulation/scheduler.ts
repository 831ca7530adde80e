import { setImmediate as turn } from "node:timers/promises";
import { Random } from "../../../shared/core/random.ts";
import { seedFromText } from "../../../shared/core/seed.ts";
import type { Cancel } from "../../../server/base/clock.ts";

/** Things that happen in order, such as the frames that go one way on one socket. */
export interface Lane {
  name: string;
  waiting: (() => void)[];
  /** How likely it is to be next. A lane with a small weight is a slow one. */
  weight: number;
}

/** Decides, from its seed alone, what happens next and when time passes. */
export class Scheduler {
  readonly random: Random;
  /** What has happened, for whoever has to understand a failure. */
  readonly trace: string[] = [];
  now = 0;
  readonly #lanes = new Set<Lane>();
  readonly #timers = new Set<{ at: number; run: () => void }>();
  readonly #real: Promise<unknown>[] = [];

  constructor(seed: number) {
    this.random = new Random(seedFromText(String(seed)), "schedule");
  }

  lane(name: string): Lane {
    return { name, waiting: [], weight: this.random.pick([1, 20, 20, 20]) };
  }

  put(lane: Lane, happen: () => void): void {
    lane.waiting.push(happen);
    this.#lanes.add(lane);
  }

  /** Resolves at some later step, in no order with anything else. */
  sometime(name: string): Promise<void> {
    return new Promise((resolve) => this.put(this.lane(name), resolve));
  }

  after(ms: number, run: () => void): Cancel {
    const timer = { at: this.now + ms, run };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Lets one waiting thing happen. False when nothing waits. */
  async step(): Promise<boolean> {
    // A commit that the last step asked for begins a turn later.
    if (this.#lanes.size === 0) await turn();
    const lanes = [...this.#lanes];
    let draw = this.random.fraction() * lanes.reduce((sum, { weight }) => sum + weight, 0);
    const lane = lanes.find(({ weight }) => (draw -= weight) < 0);
    if (!lane) return false;
    const happen = lane.waiting.shift();
    if (lane.waiting.length === 0) this.#lanes.delete(lane);
    await this.do(lane.name, () => happen?.());
    return true;
  }

  /** Does it, and all that follows from it without the scheduler's leave. */
  async do(name: string, happen: () => void): Promise<void> {
    this.trace.push(name);
    happen();
    await turn();
    while (this.#real.length > 0) await Promise.allSettled(this.#real.splice(0)).then(() => turn());
  }

  /** For work that takes real time, such as unpacking a page. Nothing else happens until it is done. */
  atOnce<T>(work: Promise<T>): Promise<T> {
    this.#real.push(work);
    return work;
  }

  async pass(ms: number): Promise<void> {
    this.now += ms;
    await this.do(`${ms} ms pass`, () => {
      for (const timer of [...this.#timers].sort((a, b) => a.at - b.at))
        if (timer.at <= this.now && this.#timers.delete(timer)) timer.run();
    });
  }
}
