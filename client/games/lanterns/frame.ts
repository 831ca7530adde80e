import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import type { Lamp } from "../../engine/index.ts";
import type { Brush } from "./brush.ts";

/** What each part of the picture is given to draw itself with. */
export interface Frame {
  view: NightView;
  now: number;
  /** Since the last frame. After a jump in time it is `Infinity`, so that nothing glides across it. */
  passedMs: number;
  isStill: boolean;
  /** Under the figures, and in the shade. */
  ground: Brush;
  /** Over the shade. */
  glow: Brush;
  lamps: Lamp[];
}

/** Goes about two thirds of the way in `ms`. */
export function eased(from: number, to: number, { passedMs }: Pick<Frame, "passedMs">, ms: number): number {
  return to + (from - to) * Math.exp(-passedMs / ms);
}
