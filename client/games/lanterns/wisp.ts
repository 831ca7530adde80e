import { Actor, type LiveScene, type Rgb } from "../../engine/index.ts";
import { eased, type Frame } from "./frame.ts";

const LIGHTS: Record<"calm" | "angry", Rgb> = { calm: [170, 215, 255], angry: [255, 170, 170] };

/** A spirit. It shines by itself, or it could not be seen coming. */
export class Wisp {
  readonly #actor: Actor;
  readonly #index: number;
  #isChasing = false;

  constructor(scene: LiveScene, index: number) {
    this.#actor = Object.assign(new Actor(scene, "will-o-wisp", { x: 0, y: 0 }), { alpha: 0 });
    this.#index = index;
  }

  draw(frame: Frame): void {
    const actor = this.#actor;
    const seen = frame.view.spirits[this.#index];
    if (seen) {
      if (Math.abs(seen.x - actor.x) > 0.2) actor.facesLeft = seen.x < actor.x;
      this.#isChasing = seen.chases !== null;
      Object.assign(actor.loop(this.#isChasing ? "Chase" : "Walk"), { x: seen.x, y: seen.y + 2 });
    }
    actor.alpha = eased(actor.alpha, seen ? 1 : 0, frame, 120);
    if (actor.alpha < 0.03) return;
    const heart = { x: actor.x, y: actor.y - 10 };
    const colour = LIGHTS[this.#isChasing ? "angry" : "calm"];
    frame.lamps.push({ ...heart, range: 24 * actor.alpha, colour, castsShadows: false });
    frame.glow.halo(heart, 22, this.#isChasing ? "red" : "blue", 0.5 * actor.alpha);
  }
}
