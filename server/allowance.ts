import { type Refusal, refusal } from "../shared/core/refusal.ts";

export interface Rate {
  perSecond: number;
  burst: number;
  /** Names the limit to whoever passes it. */
  message: string;
}

export function perMinute(count: number, what: string): Rate {
  return {
    perSecond: count / 60,
    burst: count,
    message: `At most ${count} ${what} a minute from one address.`,
  };
}

const FIRST_SWEEP_AT = 64;

/** A token bucket for each key: a seat, a socket or an address. */
export class Allowance<Key> {
  readonly #rate: Rate;
  /** When each bucket will be full again. A full bucket needs no entry. */
  readonly #fullAt = new Map<Key, number>();
  #sweepAt = FIRST_SWEEP_AT;

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  /** Milliseconds until the key has a token; 0 when it has one now. */
  wait(key: Key, now: number): number {
    const { perSecond, burst } = this.#rate;
    const wait = (this.#fullAt.get(key) ?? now) - now - ((burst - 1) * 1000) / perSecond;
    return wait < 0.001 ? 0 : wait;
  }

  tryTake(key: Key, now: number): boolean {
    if (this.wait(key, now) > 0) return false;
    this.spend(key, now, 1);
    return true;
  }

  /** Takes tokens even if that leaves a debt. */
  spend(key: Key, now: number, tokens: number): void {
    this.#fullAt.set(
      key,
      Math.max(this.#fullAt.get(key) ?? now, now) + (tokens * 1000) / this.#rate.perSecond,
    );
    if (this.#fullAt.size > this.#sweepAt) this.#sweep(now);
  }

  take(key: Key, now: number): void {
    if (!this.tryTake(key, now)) throw this.refusal(key, now);
  }

  refusal(key: Key, now: number): Refusal {
    return refusal("rate-limited", this.#rate.message, Math.max(1, Math.ceil(this.wait(key, now) / 1000)));
  }

  #sweep(now: number): void {
    for (const [key, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(key);
    this.#sweepAt = Math.max(FIRST_SWEEP_AT, this.#fullAt.size * 2);
  }
}
