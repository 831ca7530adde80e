import type { Services } from "../../rooms/services.ts";
import queries, { type Place, type Places } from "./queries.ts";

const SAVE_EVERY_MS = 1000;
const ROWS_A_WRITE = 500;

/** Where each walker is or was. Places are written in batches; a crash costs a walker their last few steps. */
export class Whereabouts {
  readonly #services: Services;
  readonly #places: Places;
  readonly #unsaved = new Map<string, Place>();
  #cancel: (() => void) | null = null;

  constructor(services: Services) {
    this.#services = services;
    this.#places = services.store.queries(queries);
  }

  async of(walker: string): Promise<Place | null> {
    return this.#unsaved.get(walker) ?? (await this.#places.read(walker).catch(() => null));
  }

  note(place: Omit<Place, "at">): void {
    const { clock } = this.#services;
    this.#unsaved.set(place.walker, { ...place, at: clock.wall() });
    this.#cancel ??= clock.after(SAVE_EVERY_MS, () => void this.save());
  }

  /** What cannot be written now is kept for the next time. */
  async save(): Promise<void> {
    this.#cancel?.();
    this.#cancel = null;
    const places = [...this.#unsaved.values()];
    try {
      for (let i = 0; i < places.length; i += ROWS_A_WRITE) {
        await this.#places.write(places.slice(i, i + ROWS_A_WRITE));
      }
      for (const place of places)
        if (this.#unsaved.get(place.walker) === place) this.#unsaved.delete(place.walker);
    } catch (error) {
      this.#services.log.warn({ err: error }, "could not save where walkers are");
    }
  }
}
