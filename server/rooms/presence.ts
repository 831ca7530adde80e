import type { Seat } from "../../shared/core/game.ts";
import type { Sitter } from "../../shared/core/scheduler.ts";
import type { Cancel, Clock } from "../base/clock.ts";

/** A seat that is played over HTTP is present for this long after each request. */
export const HTTP_PRESENCE_MS = 60_000;
/** A reload or a hiccup of the Wi-Fi should not cost anybody the lead, or wake a bot. */
export const GRACE_MS = 10_000;

/** A seat goes down this list as it stays silent. `missing` is the grace before it counts as `away`. */
type Whereabouts = "connected" | "polling" | "missing" | "away";

/** Knows which seats are here, or which places in the line for one. */
export class Presence<Place = Seat> {
  readonly #clock: Clock;
  readonly #onChange: () => void;
  readonly #places = new Map<Place, { is: Whereabouts; cancel?: Cancel }>();

  constructor(clock: Clock, places: Place[], onChange: () => void) {
    this.#clock = clock;
    this.#onChange = onChange;
    for (const place of places) this.#enter(place, "missing");
  }

  of(place: Place): Sitter["presence"] {
    const is = this.#places.get(place)?.is ?? "missing";
    return is === "connected" || is === "polling" ? "here" : is;
  }

  isHere(place: Place): boolean {
    return this.of(place) === "here";
  }

  get isAnyoneHere(): boolean {
    return [...this.#places.keys()].some((place) => this.isHere(place));
  }

  get isEveryoneAway(): boolean {
    return [...this.#places.values()].every(({ is }) => is === "away");
  }

  connected(place: Place): void {
    this.#change(place, "connected");
  }

  disconnected(place: Place): void {
    this.#change(place, "missing");
  }

  requested(place: Place): void {
    if (this.#places.get(place)?.is !== "connected") this.#change(place, "polling");
  }

  /** Somebody who has left for good gets no grace. */
  left(place: Place): void {
    this.#change(place, "away");
  }

  forget(place: Place): void {
    this.#places.get(place)?.cancel?.();
    this.#places.delete(place);
  }

  stop(): void {
    for (const place of this.#places.keys()) this.forget(place);
  }

  #change(place: Place, to: Whereabouts): void {
    const from = this.#places.get(place)?.is;
    this.#enter(place, to);
    if (from !== to) this.#onChange();
  }

  #enter(place: Place, is: Whereabouts): void {
    this.#places.get(place)?.cancel?.();
    const later = (ms: number, to: Whereabouts): Cancel =>
      this.#clock.after(ms, () => this.#change(place, to));
    if (is === "polling") this.#places.set(place, { is, cancel: later(HTTP_PRESENCE_MS, "missing") });
    else if (is === "missing") this.#places.set(place, { is, cancel: later(GRACE_MS, "away") });
    else this.#places.set(place, { is });
  }
}
