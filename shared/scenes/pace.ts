import { UPDATE_MS } from "./ground.ts";

/** After a longer gap, such as a hidden tab, the time is dropped and not made up for. */
const MOST_UPDATES_A_FRAME = 15;

/** Turns frames, at whatever rate they come, into updates at a fixed one. */
export class Pace {
  readonly #updateMs: number;
  #last: number | null = null;
  #owed = 0;

  constructor(updateMs = UPDATE_MS) {
    this.#updateMs = updateMs;
  }

  /** How many updates this frame has. With `atLeastOne`, it borrows one from the next if none is due. */
  updatesAt(ms: number, atLeastOne = false): number {
    const passed = Math.max(0, ms - (this.#last ?? ms)) / this.#updateMs;
    this.#last = ms;
    this.#owed = Math.min(this.#owed + passed, MOST_UPDATES_A_FRAME);
    // A screen that runs at the update rate gets one a frame, not none and then two as its timing wavers.
    const isInStep = Math.abs(passed - 1) < 0.25 && Math.abs(this.#owed - 1) < 1;
    const due = isInStep ? 1 : Math.max(0, Math.floor(this.#owed));
    const updates = atLeastOne && due === 0 && this.#owed > -1 ? 1 : due;
    this.#owed -= updates;
    return updates;
  }
}
