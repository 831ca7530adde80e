import type { Services } from "../../rooms/services.ts";
import queries, { type Place, type Places } from "./queries.ts";

const SAVE_EVERY_MS = 1000;
const ROWS_A_WRITE = 500;

/**
 * Where each walker is or was. A change of scene is saved at once, so that any process can find them. Steps are
 * written in batches, and a crash costs the last few. A place's `at` is the ticket of its visit.
 */
export class Whereabouts {
  readonly #services: Services;
  readonly #places: Places;
  readonly #unsaved = new Map<string, Place>();
  #cancel: (() => void) | null = null;
  #lastSave: Promise<void> = Promise.resolve();
  #nextSave: Promise<void> | null = null;

  constructor(services: Services) {
    this.#services = services;
    this.#places = services.store.queries(queries);
  }

  async of(walker: string): Promise<Place | null> {
    const before = this.#unsaved.get(walker);
    const stored = await this.#places.read(walker).catch(() => null);
    const unsaved = this.#unsaved.get(walker) ?? before;
    return unsaved && unsaved.at >= (stored?.at ?? 0) ? unsaved : stored;
  }

  /** Begins a visit, and gives its ticket: the time, but later than the last visit's whatever the clocks say. */
  async begin(place: Omit<Place, "at">, lastTicket: number): Promise<number> {
    const latest = Math.max(lastTicket, this.#unsaved.get(place.walker)?.at ?? 0);
    const at = Math.max(this.#services.clock.wall(), latest + 1);
    this.note({ ...place, at });
    await this.save();
    return at;
  }

  note(place: Place): void {
    if (place.at < (this.#unsaved.get(place.walker)?.at ?? 0)) return;
    this.#unsaved.set(place.walker, place);
    this.#cancel ??= this.#services.clock.after(SAVE_EVERY_MS, () => void this.save());
  }

  /** Those who ask during a write share the next. What cannot be written now is kept for the next time. */
  save(): Promise<void> {
    this.#nextSave ??= this.#lastSave = this.#lastSave.then(() => this.#write());
    return this.#nextSave;
  }

  async #write(): Promise<void> {
    this.#nextSave = null;
    this.#cancel?.();
    this.#cancel = null;
    // In one order, so that two processes' writes never wait for each other.
    const places = [...this.#unsaved.values()].sort((a, b) => (a.walker < b.walker ? -1 : 1));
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
