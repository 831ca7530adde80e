import { distance } from "../../../shared/index.ts";
import { nearest } from "../../../shared/games/lanterns/state.ts";
import type { Point, Rgb } from "../../engine/index.ts";
import { eased, type Frame } from "./frame.ts";
import type { Walker } from "./walker.ts";

const GREEN: Rgb = [120, 115, 70];
/** They fly this high over their places. */
const HEIGHT = 7;
/** One that vanishes this near to an open lantern has been caught, and is drawn flying into it. */
const CAUGHT_WITHIN = 34;

/** The fireflies. */
export class Swarm {
  readonly #shown: (Point & { presence: number })[] = [];

  draw(frame: Frame, walkers: readonly Walker[]): void {
    const { view, now, isStill, glow, lamps } = frame;
    const flames = walkers.filter((walker) => walker.isBurning).map((walker) => walker.flame);
    for (const [i, seen] of view.fireflies.entries()) {
      const fly = (this.#shown[i] ??= { x: 0, y: 0, presence: 0 });
      if (seen) {
        const bob = isStill ? 0 : Math.sin(now / 310 + i * 1.7) * 2;
        Object.assign(fly, { x: seen.x, y: seen.y - HEIGHT + bob });
      } else if (fly.presence > 0.03) {
        const flame = nearest(flames, fly);
        if (flame && distance(flame, fly) < CAUGHT_WITHIN)
          Object.assign(fly, { x: eased(fly.x, flame.x, frame, 45), y: eased(fly.y, flame.y, frame, 45) });
      }
      fly.presence = eased(fly.presence, seen ? 1 : 0, frame, 110);
      if (fly.presence <= 0.03) continue;

      const twinkle = isStill ? 0.6 : 0.5 + 0.5 * Math.sin(now / (170 + 23 * (i % 7)) + i);
      const at = { x: Math.round(fly.x) + 0.4, y: Math.round(fly.y) + 0.4 };
      glow.halo(at, 7 + 3 * twinkle, "gold", fly.presence * (0.3 + 0.2 * twinkle));
      // Without its dark corners it would be lost on lit grass.
      glow.dot(at, "bark", 0.7 * fly.presence, 3);
      glow.star(at, "lime", fly.presence * twinkle, twinkle > 0.7 ? 5 : 3);
      glow.star(at, "gold", fly.presence);
      glow.dot(at, "white", fly.presence);
      if (seen) lamps.push({ x: fly.x, y: fly.y + 3, range: 13, colour: GREEN, castsShadows: false });
    }
  }
}
