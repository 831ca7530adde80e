import { type Refusal, refusal } from "../../shared/core/refusal.ts";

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

/** A token bucket. */
export class Bucket {
  readonly #rate: Rate;
  /** When it will be full again. */
  #fullAt = -Infinity;

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  isFull(now: number): boolean {
    return this.#fullAt <= now;
  }

  /** Milliseconds until it has a token; 0 when it has one now. */
  wait(now: number): number {
    const { perSecond, burst } = this.#rate;
    const wait = this.#fullAt - now - ((burst - 1) * 1000) / perSecond;
    return wait < 0.001 ? 0 : wait;
  }

  tryTake(now: number): boolean {
    if (this.wait(now) > 0) return false;
    this.spend(now, 1);
    return true;
  }

  /** Takes tokens even if that leaves a debt. */
  spend(now: number, tokens: number): void {
    this.#fullAt = Math.max(this.#fullAt, now) + (tokens * 1000) / this.#rate.perSecond;
  }

  refusal(now: number): Refusal {
    return refusal("rate-limited", this.#rate.message, Math.max(1, Math.ceil(this.wait(now) / 1000)));
  }
}

const FIRST_SWEEP_AT = 64;

/** A bucket for each key, such as a seat or an address. Full ones are forgotten. */
export class RateLimiter<Key> {
  readonly #rate: Rate;
  readonly #buckets = new Map<Key, Bucket>();
  #sweepAt = FIRST_SWEEP_AT;

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  wait(key: Key, now: number): number {
    return this.#buckets.get(key)?.wait(now) ?? 0;
  }

  tryTake(key: Key, now: number): boolean {
    return this.#bucketOf(key, now).tryTake(now);
  }

  spend(key: Key, now: number, tokens: number): void {
    this.#bucketOf(key, now).spend(now, tokens);
  }

  take(key: Key, now: number): void {
    if (!this.tryTake(key, now)) throw this.refusal(key, now);
  }

  refusal(key: Key, now: number): Refusal {
    return this.#bucketOf(key, now).refusal(now);
  }

  #bucketOf(key: Key, now: number): Bucket {
    const known = this.#buckets.get(key);
    if (known) return known;
    if (this.#buckets.size >= this.#sweepAt) this.#sweep(now);
    const bucket = new Bucket(this.#rate);
    this.#buckets.set(key, bucket);
    return bucket;
  }

  #sweep(now: number): void {
    for (const [key, bucket] of this.#buckets) if (bucket.isFull(now)) this.#buckets.delete(key);
    this.#sweepAt = Math.max(FIRST_SWEEP_AT, this.#buckets.size * 2);
  }
}
