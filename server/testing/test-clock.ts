import { setImmediate as turn } from "node:timers/promises";

/** A clock that moves only when a test winds it. */
export class TestClock {
  #now = 0;
  #worked = 0;
  #wallAtZero = 1_800_000_000_000;
  #timers = new Set();

  now() {
    return this.#now;
  }

  wall() {
    return this.#wallAtZero + this.#now;
  }

  /** The wall clock alone. */
  setBack(ms) {
    this.#wallAtZero -= ms;
  }

  worked() {
    return this.#worked;
  }

  /** As if the code that is running took this long. */
  work(ms) {
    this.#now += ms;
    this.#worked += ms;
  }

  after(ms, run) {
    const timer = { at: this.#now + ms, run };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  async advance(ms) {
    const end = this.#now + ms;
    for (;;) {
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.at);
      next.run();
      await turn();
    }
    this.#now = Math.max(this.#now, end);
  }
}
