import { middleOf } from "../../../shared/index.ts";
import { HEARTH_GLOW } from "../../../shared/games/lanterns/numbers.ts";
import type { Entrant } from "../../../shared/games/lanterns/state.ts";
import { Actor, type Colour, type LiveScene, type Point, rgb, type Rgb } from "../../engine/index.ts";
import { eased, type Frame } from "./frame.ts";
import { colourOf } from "./sides.ts";

/** Halfway to white, so that what it shines on keeps its own colours. */
function lightOf(colour: Colour): Rgb {
  const part = (shift: number): number => Math.round((((rgb(colour) >> shift) & 255) + 255) / 2);
  return [part(16), part(8), part(0)];
}

export class Hearth {
  readonly at: Point;
  readonly #actor: Actor;
  readonly #colour: Colour;
  readonly #radius: number;
  /** From 1 at a delivery down to 0. */
  #blaze = 0;

  constructor(scene: LiveScene, entrant: Entrant) {
    this.at = middleOf(entrant.hearth);
    this.#colour = colourOf(entrant);
    this.#radius = Math.max(19, entrant.hearth.w / 2 + 5);
    // Whoever stands in the middle of it is in front of its fire.
    const bound = { x: 4, y: 10, w: 22, h: 6 };
    this.#actor = new Actor(scene, "hearth", { x: this.at.x, y: this.at.y + 8 }, { bound }).loop("Idle");
  }

  flare(): void {
    this.#blaze = 1;
    this.#actor.perform("Flare", () => this.#actor.loop("Idle"));
  }

  draw(frame: Frame): void {
    const { at } = this;
    this.#blaze = eased(this.#blaze, 0, frame, 350);
    frame.lamps.push({ ...at, range: HEARTH_GLOW, colour: lightOf(this.#colour), flicker: 0.12 });
    for (const inset of [0, 1]) frame.ground.ring(at, this.#radius - inset, this.#colour, 1, 0.7);
    // Everybody knows where the hearths are, so their embers show through the dark.
    const fire = { x: at.x, y: at.y - 4 };
    frame.glow.halo(fire, 18 + 40 * this.#blaze, this.#colour, 0.3 + 0.5 * this.#blaze);
  }
}
