// Geometry that the server and every browser compute alike: only arithmetic and square roots.

import { direction, hypot } from "../core/angles.ts";

/** A place in pixels: `x` runs to the right, and `y` down. */
export interface Point {
  x: number;
  y: number;
}

/** An upright rectangle. `x` and `y` are its top left corner. */
export interface Box extends Point {
  w: number;
  h: number;
}

/** A box, or the ellipse that fills it. */
export interface Shape extends Box {
  shape: "rectangle" | "ellipse";
}

type Figure = Box & Partial<Shape>;

/** The nearest number to `value` from `least` to `most`. */
export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));
/** The straight distance between two points. */
export const distance = (a: Point, b: Point): number => hypot(a.x - b.x, a.y - b.y);
/** A box's middle. */
export const middleOf = ({ x, y, w, h }: Box): Point => ({ x: x + w / 2, y: y + h / 2 });
export const moved = (box: Box, by: Point): Box => ({ x: box.x + by.x, y: box.y + by.y, w: box.w, h: box.h });
/** The box, larger by that much on every side. */
export const grown = ({ x, y, w, h }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  w: w + 2 * by,
  h: h + 2 * by,
});

/** The same area, for a box that was given with a negative width or height. */
export function upright({ x, y, w, h }: Box): Box {
  return { x: Math.min(x, x + w), y: Math.min(y, y + h), w: Math.abs(w), h: Math.abs(h) };
}

/** The unit vector at an angle: 0 is to the right and 90 is down. */
export function heading(degrees: number): Point {
  return direction(((degrees - 360 * Math.round(degrees / 360)) * Math.PI) / 180);
}

/** Whether they share more than an edge. A box with no size is a point. */
export function overlaps(a: Figure, b: Figure): boolean {
  if (a.x >= b.x + b.w || b.x >= a.x + a.w || a.y >= b.y + b.h || b.y >= a.y + a.h) return false;
  if (!isRound(a)) return !isRound(b) || overlaps(b, a);
  // Scaled so that `a` is the unit circle at the origin, `b` is still an upright rectangle or ellipse.
  const [rx, ry] = [a.w / 2, a.h / 2];
  const [x, y] = [Math.abs(b.x + b.w / 2 - a.x - rx) / rx, Math.abs(b.y + b.h / 2 - a.y - ry) / ry];
  const [across, down] = [b.w / a.w, b.h / a.h];
  if (isRound(b)) return distanceToEllipse(x, y, across, down) < 1;
  return hypot(Math.max(0, x - across), Math.max(0, y - down)) < 1;
}

/** Whether the point lies in the box or the shape. */
export function contains(figure: Figure, { x, y }: Point): boolean {
  return overlaps(figure, { x, y, w: 0, h: 0 });
}

export function isRound(figure: Figure): boolean {
  return figure.shape === "ellipse" && figure.w > 0 && figure.h > 0;
}

/**
 * From a point to the ellipse with radii `a` and `b` at the origin. The nearest point on it is
 * (a²x / (t + a²), b²y / (t + b²)) for the one t ≥ 0 that puts it on the outline, which bisection finds.
 */
function distanceToEllipse(x: number, y: number, a: number, b: number): number {
  if (hypot(x / a, y / b) <= 1) return 0;
  let [low, high] = [0, hypot(a * x, b * y)];
  for (let i = 0; i < 64; i++) {
    const t = (low + high) / 2;
    if (hypot((a * x) / (t + a * a), (b * y) / (t + b * b)) > 1) low = t;
    else high = t;
  }
  return hypot((x * low) / (low + a * a), (y * low) / (low + b * b));
}
