import { type Box, clamp, isRound, type Point, type Shape } from "./shapes.ts";

const CELLS_A_SIDE = 16;

/** Shapes that never move, for casting many rays among. */
export class Obstacles {
  readonly all: readonly Shape[];
  readonly #cell: number;
  /** The shapes in each block of cells that a ray has been cast in. */
  readonly #blocks = new Map<number, Shape[]>();

  /** `size` is that of the square in which most rays lie. */
  constructor(shapes: readonly Shape[], size: number) {
    this.all = shapes;
    this.#cell = size / CELLS_A_SIDE;
  }

  /**
   * The first shape that the line from one point to another enters, and after what share of the way. One that
   * the line begins in does not count, so a lamp shines out of its post.
   */
  firstHit(from: Point, to: Point): { shape: Shape; share: number } | null {
    let first: { shape: Shape; share: number } | null = null;
    for (const shape of this.#around(from, to)) {
      if (!isBetween(shape, from, to)) continue;
      const share = isRound(shape) ? intoEllipse(shape, from, to) : intoBox(shape, from, to);
      if (share >= 0 && share < (first?.share ?? 1)) first = { shape, share };
    }
    return first;
  }

  /** Whether the box that has these two corners is clear of every shape's box. */
  isNoneBetween(a: Point, b: Point): boolean {
    return !this.#around(a, b).some((shape) => isBetween(shape, a, b));
  }

  #around(a: Point, b: Point): Shape[] {
    const key = this.#span(a.x, b.x) * CELLS_A_SIDE * CELLS_A_SIDE + this.#span(a.y, b.y);
    const known = this.#blocks.get(key);
    if (known) return known;
    const shares = (one: number, other: number, start: number, length: number): boolean =>
      this.#cellOf(start) <= this.#cellOf(Math.max(one, other)) &&
      this.#cellOf(start + length) >= this.#cellOf(Math.min(one, other));
    const shapes = this.all.filter(({ x, y, w, h }) => shares(a.x, b.x, x, w) && shares(a.y, b.y, y, h));
    this.#blocks.set(key, shapes);
    return shapes;
  }

  #span(a: number, b: number): number {
    return this.#cellOf(Math.min(a, b)) * CELLS_A_SIDE + this.#cellOf(Math.max(a, b));
  }

  #cellOf(at: number): number {
    return clamp(Math.floor(at / this.#cell), 0, CELLS_A_SIDE - 1);
  }
}

function isBetween({ x, y, w, h }: Box, a: Point, b: Point): boolean {
  return (
    x < Math.max(a.x, b.x) &&
    x + w > Math.min(a.x, b.x) &&
    y < Math.max(a.y, b.y) &&
    y + h > Math.min(a.y, b.y)
  );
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
