import type { Seat } from "../../shared/core/game.ts";
import type { Sitter } from "../../shared/core/scheduler.ts";
import type { Cancel, Clock } from "../base/clock.ts";

/** A seat that is played over HTTP is present for this long after each request. */
export const HTTP_PRESENCE_MS = 60_000;
/** A reload or a hiccup of the Wi-Fi should not cost anybody the lead, or wake a bot. */
export const GRACE_MS = 10_000;

/** A seat goes down this list as it stays silent. `missing` is the grace before it counts as `away`. */
type Whereabouts = "connected" | "polling" | "missing" | "away";

/** Knows which seats are here. */
export class Presence {
  readonly #clock: Clock;
  readonly #onChange: () => void;
  readonly #seats = new Map<Seat, { is: Whereabouts; cancel?: Cancel }>();

  constructor(clock: Clock, seats: Seat[], onChange: () => void) {
    this.#clock = clock;
    this.#onChange = onChange;
    for (const seat of seats) this.#enter(seat, "missing");
  }

  of(seat: Seat): Sitter["presence"] {
    const is = this.#seats.get(seat)?.is ?? "missing";
    return is === "connected" || is === "polling" ? "here" : is;
  }

  isHere(seat: Seat): boolean {
    return this.of(seat) === "here";
  }

  get isAnyoneHere(): boolean {
    return [...this.#seats.keys()].some((seat) => this.isHere(seat));
  }

  get isEveryoneAway(): boolean {
    return [...this.#seats.values()].every(({ is }) => is === "away");
  }

  connected(seat: Seat): void {
    this.#change(seat, "connected");
  }

  disconnected(seat: Seat): void {
    this.#change(seat, "missing");
  }

  requested(seat: Seat): void {
    if (this.#seats.get(seat)?.is !== "connected") this.#change(seat, "polling");
  }

  /** Somebody who has left for good gets no grace. */
  left(seat: Seat): void {
    this.#change(seat, "away");
  }

  forget(seat: Seat): void {
    this.#seats.get(seat)?.cancel?.();
    this.#seats.delete(seat);
  }

  stop(): void {
    for (const seat of this.#seats.keys()) this.forget(seat);
  }

  #change(seat: Seat, to: Whereabouts): void {
    const from = this.#seats.get(seat)?.is;
    this.#enter(seat, to);
    if (from !== to) this.#onChange();
  }

  #enter(seat: Seat, is: Whereabouts): void {
    this.#seats.get(seat)?.cancel?.();
    const later = (ms: number, to: Whereabouts): Cancel =>
      this.#clock.after(ms, () => this.#change(seat, to));
    if (is === "polling") this.#seats.set(seat, { is, cancel: later(HTTP_PRESENCE_MS, "missing") });
    else if (is === "missing") this.#seats.set(seat, { is, cancel: later(GRACE_MS, "away") });
    else this.#seats.set(seat, { is });
  }
}
