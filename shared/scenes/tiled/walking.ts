import { hypot } from "../../core/angles.ts";
import type { SceneDeclaration } from "../files/scene-file.ts";
import { type Box, clamp, overlaps, type Point, type Shape } from "../shapes.ts";
import { WALKER, walkerAt } from "../walker.ts";

/** A view of about twelve cells, but never so far out that the player is a speck. */
const VIEW = { cells: 12, least: 240, most: 720 };
const USUAL_SPEED = 1.5;
/** Without a start, a grid of at most this many places a side is tried. */
const TRIES = 32;

/** The lines that make a map a place to walk in. Without a start, it is the free place nearest to `middle`. */
export function walkingLines(
  scene: Box,
  cell: number,
  bounds: readonly Shape[],
  start: Point | undefined,
  middle: Point,
): { settings: SceneDeclaration[]; player: SceneDeclaration[]; isFree: boolean } {
  const { w, h } = WALKER.feet;
  const feetAt = ({ x, y }: Point): Box => ({
    x: clamp(Math.round(x - w / 2), 0, scene.w - w),
    y: clamp(Math.round(y - h / 2), 0, scene.h - h),
    w,
    h,
  });
  const isFree = (feet: Box): boolean => !bounds.some((bound) => overlaps(bound, feet));
  const wanted = start ?? middle;
  const [across, down] = [scene.w, scene.h].map((side) => Math.max(cell, side / TRIES)) as [number, number];
  const places = [wanted];
  for (let y = down / 2; y < scene.h && !start; y += down) {
    for (let x = across / 2; x < scene.w; x += across) places.push({ x, y });
  }
  places.sort((a, b) => hypot(a.x - wanted.x, a.y - wanted.y) - hypot(b.x - wanted.x, b.y - wanted.y));
  const free = places.map(feetAt).find(isFree);
  const feet = free ?? feetAt(wanted);
  const pixels = Math.round(clamp(Math.min(cell * VIEW.cells, scene.w, scene.h), VIEW.least, VIEW.most));
  const player = walkerAt({ x: feet.x + w / 2, y: feet.y + h / 2 });
  if (pixels > VIEW.least) {
    player.push({
      kind: "stat",
      sprite: WALKER.name,
      stat: "speed",
      value: Math.round((10 * USUAL_SPEED * pixels) / VIEW.least) / 10,
    });
  }
  return { settings: [{ kind: "view", pixels }], player, isFree: free !== undefined };
}
