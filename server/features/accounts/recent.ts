import type { Clock } from "../../base/clock.ts";

const REST_FACTOR = 10;
const MOST_REST_MS = 5000;

/**
 * Keeps each answer for ten times as long as it took to get. A small leaderboard is always fresh, and a large
 * one cannot crowd moves out of the store, however many lobbies ask for it.
 */
export class Recent<T> {
  readonly #clock: Clock;
  readonly #answers = new Map<string, Promise<T>>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get(key: string, ask: () => Promise<T>): Promise<T> {
    const known = this.#answers.get(key);
    if (known) return known;
    const askedAt = this.#clock.now();
    const answer = ask();
    const forget = (): void => void this.#answers.delete(key);
    this.#answers.set(key, answer);
    answer.then(() => {
      const rest = Math.min(MOST_REST_MS, REST_FACTOR * (this.#clock.now() - askedAt));
      if (rest > 0) this.#clock.after(rest, forget);
      else forget();
    }, forget);
    return answer;
  }
}
