// An arena is described by one eighth of it, so that all eight places are alike.
import { middleOf, type Point, type Shape } from "../../../shared/scenes/shapes.ts";
import { outside, TURN } from "../commons/texture.ts";

export const SIDE = 480;
export const MIDDLE = SIDE / 2;

/** From 0 at the top of the arena, clockwise to 1. */
export const bearingOf = ({ x, y }: Point): number => (Math.atan2(x - MIDDLE, MIDDLE - y) / TURN + 1) % 1;

/** Every turn and mirror image of a shape whose middle is so far across and out from the arena's, clockwise. */
function copies(shape: Shape["shape"], across: number, out: number, w: number, h: number): Shape[] {
  const found = new Map<string, Shape>();
  for (const u of [across, -across]) {
    for (const v of [out, -out]) {
      for (const box of [
        { x: MIDDLE + u - w / 2, y: MIDDLE + v - h / 2, w, h },
        { x: MIDDLE + v - h / 2, y: MIDDLE + u - w / 2, w: h, h: w },
      ])
        found.set(JSON.stringify(box), { ...box, shape });
    }
  }
  return [...found.values()].sort((a, b) => bearingOf(middleOf(a)) - bearingOf(middleOf(b)));
}

export const boxes = (across: number, out: number, w: number, h = w): Shape[] =>
  copies("rectangle", across, out, w, h);

export const rounds = (across: number, out: number, w: number, h = w): Shape[] =>
  copies("ellipse", across, out, w, h);

/** A pixel's place in the eighth that describes the arena: how far across, and how far out. */
export function folded(x: number, y: number): [across: number, out: number] {
  const [u, v] = [Math.abs(x + 0.5 - MIDDLE), Math.abs(y + 0.5 - MIDDLE)];
  return [Math.min(u, v), Math.max(u, v)];
}

/** Each quarter has a look of its own. They are listed clockwise from the north-east. */
export const ofQuarter = <Look>(looks: readonly [Look, Look, Look, Look], at: Point): Look =>
  looks[Math.floor(bearingOf(at) * 4)] ?? looks[0];

/** About how many pixels a pixel is outside the nearest shape; below 0 inside one. */
export function offShapes(x: number, y: number, shapes: readonly Shape[]): number {
  let least = Infinity;
  for (const { shape, x: left, y: top, w, h } of shapes) {
    const [u, v] = [Math.abs(x + 0.5 - left - w / 2), Math.abs(y + 0.5 - top - h / 2)];
    const offBox = Math.max(u - w / 2, v - h / 2);
    if (offBox < least)
      least = Math.min(least, shape === "ellipse" ? outside(u, v, 0, 0, w / 2, h / 2) : offBox);
  }
  return least;
}
