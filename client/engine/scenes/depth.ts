// The order of drawing: the background, three layers of objects, the light, and what glows.
import type { Scene } from "../../../shared/scenes/scene.ts";

const LAYER = 10_000_000;
/** Above any line's number, and above the highest place that a sprite can have. */
const SORTED = 4_000_000;

export const BACKGROUND_DEPTH = 0;
/** The Phaser depth over layer 0 and under layer 1, where figures stand. */
export const GROUND_DEPTH = 2 * LAYER - 1;
export const LIGHT_DEPTH = 4 * LAYER;
/** The Phaser depth over the shade, for what shines. */
export const GLOW_DEPTH = 5 * LAYER;

/** Tiles have no `bottom`, so they lie under the sprites of a sorted layer. */
export function depthOf(
  scene: Scene,
  { layer, line }: { layer: number; line: number },
  bottom?: number,
): number {
  const isSorted = bottom !== undefined && scene.depthSorted.has(layer);
  return (layer + 1) * LAYER + (isSorted ? SORTED + bottom + line / 1e7 : line);
}
