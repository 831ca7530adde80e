import { signal } from "@preact/signals";
import { UPDATE_MS, UPDATES_A_SECOND } from "../../../../shared/scenes/ground.ts";

/** After a longer gap, such as a hidden tab, the time is dropped. */
const LONGEST_FRAME_MS = 250;

/** The preview's room time. It goes in whole updates, as many a second as the editor chooses. */
export class Clock {
  readonly isRunning = signal(true);
  readonly rate = signal(UPDATES_A_SECOND);
  /** Counts the leaps in time. */
  readonly seeks = signal(0);
  #updates = 0;
  #last: number | null = null;

  get ms(): number {
    return Math.floor(this.#updates) * UPDATE_MS;
  }

  seek(ms: number): void {
    this.#updates = Math.round(ms / UPDATE_MS);
    this.seeks.value++;
  }

  frame(now: number): void {
    const passed = Math.min(LONGEST_FRAME_MS, now - (this.#last ?? now));
    this.#last = this.isRunning.peek() ? now : null;
    if (this.isRunning.peek()) this.#updates += (passed * this.rate.peek()) / 1000;
  }
}
