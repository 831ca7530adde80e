import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import { refusal } from "../../shared/core/refusal.ts";

const MOST_WAITING = 4096;
const LONGEST_REST_MS = 500;

/**
 * Does each address's work one piece at a time, so that whoever asks for much waits for their own work and
 * others do not. It delays and seldom refuses, since a whole classroom shares an address.
 */
export class AddressQueue {
  readonly #restFactor: number;
  readonly #lines = new Map<string, { last: Promise<void>; length: number }>();

  /** After each piece the address rests this many times as long as it took, and at least a turn of the event loop. */
  constructor(restFactor: number) {
    this.#restFactor = restFactor;
  }

  async take<T>(address: string, work: () => T | Promise<T>): Promise<T> {
    const line = this.#lines.get(address) ?? { last: Promise.resolve(), length: 0 };
    if (line.length >= MOST_WAITING)
      throw refusal("rate-limited", `At most ${MOST_WAITING} requests from one address can wait.`, 1);
    const [before, done] = [line.last, Promise.withResolvers<void>()];
    line.last = done.promise;
    line.length++;
    this.#lines.set(address, line);
    await before;
    const began = performance.now();
    try {
      return await work();
    } finally {
      const rest = Math.min((performance.now() - began) * this.#restFactor, LONGEST_REST_MS);
      void (rest < 1 ? turn() : sleep(rest)).then(() => {
        if (--line.length === 0) this.#lines.delete(address);
        done.resolve();
      });
    }
  }
}
