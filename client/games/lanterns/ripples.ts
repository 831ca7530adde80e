import type { Colour, Point } from "../../engine/index.ts";
import type { Frame } from "./frame.ts";

const LASTS_MS = 900;
/** How far behind the first ring each runs, as a share of its way. */
const LAGS = [0, 0.18, 0.36];

/** Rings that spread from where something was heard. */
export class Ripples {
  #all: { at: Point; radius: number; colour: Colour; since: number }[] = [];

  add(at: Point, radius: number, colour: Colour): void {
    this.#all.push({ at, radius, colour, since: performance.now() });
  }

  draw({ glow, now, isStill }: Frame): void {
    this.#all = this.#all.filter(({ since }) => now - since < LASTS_MS);
    for (const { at, radius, colour, since } of this.#all) {
      const age = Math.max(0, now - since) / LASTS_MS;
      const way = isStill ? 1 : 1 - (1 - age) ** 2;
      for (const lag of LAGS)
        if (way > lag) glow.ring(at, radius * (way - lag), colour, (1 - age) * (0.8 - lag));
    }
  }
}
