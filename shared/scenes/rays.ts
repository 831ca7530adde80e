import { type Box, isRound, type Point, type Shape } from "./shapes.ts";

/**
 * The first of these shapes that the line from one point to another enters, and after what share of the way. One
 * that the line begins in does not count, so a lamp shines out of its post.
 */
export function firstHit<Thing extends Box | Shape>(
  things: readonly Thing[],
  from: Point,
  to: Point,
): { thing: Thing; share: number } | null {
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
  let first: { thing: Thing; share: number } | null = null;
  for (const thing of things) {
    if (thing.x >= right || thing.y >= bottom || thing.x + thing.w <= left || thing.y + thing.h <= top)
      continue;
    const share = isRound(thing) ? intoEllipse(thing, from, to) : intoBox(thing, from, to);
    if (share >= 0 && share < (first?.share ?? 1)) first = { thing, share };
  }
  return first;
}

/** These two give a negative share for a line that misses, or that begins inside. */
function intoBox({ x, y, w, h }: Box, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // A line along an axis lies between the two sides that it never crosses, or the caller would have passed it over.
  const [x1, x2] = dx === 0 ? [-Infinity, Infinity] : [(x - from.x) / dx, (x + w - from.x) / dx];
  const [y1, y2] = dy === 0 ? [-Infinity, Infinity] : [(y - from.y) / dy, (y + h - from.y) / dy];
  const enters = Math.max(Math.min(x1, x2), Math.min(y1, y2));
  return enters < Math.min(Math.max(x1, x2), Math.max(y1, y2)) ? enters : -1;
}

function intoEllipse({ x, y, w, h }: Box, from: Point, to: Point): number {
  // Scaled so that the ellipse is the unit circle at the origin.
  const [px, py] = [(2 * (from.x - x)) / w - 1, (2 * (from.y - y)) / h - 1];
  const [dx, dy] = [(2 * (to.x - from.x)) / w, (2 * (to.y - from.y)) / h];
  const [a, b, c] = [dx * dx + dy * dy, px * dx + py * dy, px * px + py * py - 1];
  const gap = b * b - a * c;
  return gap > 0 ? (-b - Math.sqrt(gap)) / a : -1;
}
