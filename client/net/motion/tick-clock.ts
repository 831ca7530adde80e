import { clamp } from "../../../shared/scenes/shapes.ts";

/** The frames of this long tell the server's time, so that one which has slowed down is soon followed. */
const FRAMES_KEPT_MS = 1500;
const TRIPS_KEPT = 10;
/** A hand that is further out than this is set. A nearer one runs a little fast or slow until it is right. */
const LEAP_MS = 200;
const [SLOWEST, FASTEST] = [0.9, 1.25];

export interface Timing {
  tickMs: number;
  /** How far in the past the others are drawn, so that there is a frame on either side to go between. */
  delayMs: number;
  /** How much sooner than it must an input should reach the server. */
  marginMs: number;
}

/** Two hands, in ticks: the moment at which others are drawn, and the one that the own figure has reached. */
export class TickClock {
  drawn = 0;
  own = 0;
  readonly #timing: Timing;
  /** For each frame, when tick 0 would have come by the same way. A frame can only be late, so the least tells best. */
  #zeros: { at: number; zero: number }[] = [];
  #trips: number[] = [];
  #woundAt: number | null = null;

  constructor(timing: Timing) {
    this.#timing = timing;
  }

  /** The server's time in milliseconds. */
  serverTime(now: number): number {
    return this.#sinceZero(now) + (this.#trips.length > 0 ? Math.min(...this.#trips) / 2 : 0);
  }

  noteFrame(tick: number, now: number): void {
    this.#zeros = this.#zeros.filter(({ at }) => now - at < FRAMES_KEPT_MS);
    this.#zeros.push({ at: now, zero: now - tick * this.#timing.tickMs });
  }

  noteTrip(ms: number): void {
    this.#trips = [...this.#trips, ms].slice(-TRIPS_KEPT);
  }

  /** The frames after a pause say nothing of those before it. */
  reset(): void {
    this.#zeros = [];
    this.#woundAt = null;
  }

  /** Call it only after a frame has been noted. */
  wind(now: number): void {
    const { tickMs, delayMs, marginMs } = this.#timing;
    const arriving = this.#sinceZero(now) / tickMs;
    const passed = this.#woundAt === null ? null : (now - this.#woundAt) / tickMs;
    this.#woundAt = now;
    const follow = (hand: number, wanted: number): number =>
      passed === null || Math.abs(wanted - hand - passed) * tickMs > LEAP_MS
        ? wanted
        : clamp(wanted, hand + passed * SLOWEST, hand + passed * FASTEST);
    this.drawn = follow(this.drawn, arriving - delayMs / tickMs);
    // The input for a tick leaves when the hand passes the tick before it.
    this.own = follow(this.own, arriving + (this.#longTrip() + marginMs) / tickMs - 1);
  }

  #sinceZero(now: number): number {
    return now - this.#zeros.reduce((least, { zero }) => Math.min(least, zero), Infinity);
  }

  /** The longest but one, which leaves out a single hiccup. */
  #longTrip(): number {
    const sorted = this.#trips.toSorted((a, b) => b - a);
    return sorted[sorted.length > 3 ? 1 : 0] ?? 0;
  }
}
