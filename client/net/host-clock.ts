import type { GameTime } from "../../shared/core/game.ts";

const PROBES = 5;

/** The host's game time, measured by round trips so that a countdown ends at one instant on every screen. */
export class HostClock {
  readonly #probe: (echo: number) => void;
  readonly #local: () => number;
  /** The local time at which game time was zero. */
  #zero = 0;
  #shortestTrip = Infinity;
  #probesLeft = 0;
  #asked: number | null = null;

  constructor(probe: (echo: number) => void, local = (): number => performance.now()) {
    this.#probe = probe;
    this.#local = local;
  }

  now(): GameTime {
    return this.#local() - this.#zero;
  }

  /** A snapshot's time is late by the trip that it took, and stands in until the first probe is back. */
  restart(time: GameTime): void {
    this.#zero = this.#local() - time;
    this.#shortestTrip = Infinity;
    this.#probesLeft = PROBES;
    this.#ask();
  }

  /** The host read its clock about halfway through the trip, and the shortest trip leaves the least doubt. */
  read(echo: number, time: GameTime): void {
    if (echo !== this.#asked) return;
    const trip = this.#local() - echo;
    if (trip < this.#shortestTrip) [this.#shortestTrip, this.#zero] = [trip, echo + trip / 2 - time];
    this.#ask();
  }

  #ask(): void {
    this.#asked = this.#probesLeft-- > 0 ? this.#local() : null;
    if (this.#asked !== null) this.#probe(this.#asked);
  }
}
