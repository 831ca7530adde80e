import { type Box, clamp, contains, distance, grown, type Point, type Shape } from "./shapes.ts";

const FINEST_PITCH = 6;
const MOST_SQUARES_A_SIDE = 96;
/** Places this many squares apart share one map of distances. */
const GOAL_PITCH = 3;
const MAPS_KEPT = 256;
const UNREACHED = 0xffff;
/** How far down the way it looks, so that it cuts across open ground and does not go in steps. */
const LOOK_AHEAD = 4;

/**
 * Which way to go round an arena's walls. For each goal it keeps every square's distance, so asking on each tick
 * costs next to nothing. The answer never depends on what it has kept.
 */
export class Ways {
  readonly #pitch: number;
  readonly #columns: number;
  readonly #rows: number;
  /** With a blocked border, so that each free square has four neighbours. */
  readonly #isFree: Uint8Array;
  readonly #maps = new Map<number, Uint16Array>();

  /** The walls have been grown by half of the body that walks. */
  constructor({ w, h }: Pick<Box, "w" | "h">, walls: readonly Shape[]) {
    const pitch = (this.#pitch = Math.max(FINEST_PITCH, Math.ceil(Math.max(w, h) / MOST_SQUARES_A_SIDE)));
    this.#columns = Math.max(1, Math.floor(w / pitch)) + 2;
    this.#rows = Math.max(1, Math.floor(h / pitch)) + 2;
    const thick = walls.map((wall) => ({
      ...wall,
      ...grown(wall, Math.max(0, pitch - Math.min(wall.w, wall.h)) / 2 + 0.5),
    }));
    this.#isFree = Uint8Array.from({ length: this.#columns * this.#rows }, (_, square) => {
      const middle = this.#middleOf(square);
      return Number(this.#squareAt(middle) === square && !thick.some((wall) => contains(wall, middle)));
    });
  }

  /** The next few places on the way, nearest first. None where there is no way, or hardly any is left. */
  next(from: Point, to: Point): Point[] {
    const distances = this.#mapTo(to);
    const distanceOf = (square: number): number => distances[square] ?? UNREACHED;
    // Two steps are often equally good. Always taking the same one would favour some directions.
    const crowFlies = (square: number): number => distance(this.#middleOf(square), to);
    const way: Point[] = [];
    for (let square = this.#squareAt(from); way.length < LOOK_AHEAD; way.push(this.#middleOf(square))) {
      const nearer = this.#beside(square)
        .filter((other) => distanceOf(other) < distanceOf(square))
        .sort((a, b) => distanceOf(a) - distanceOf(b) || crowFlies(a) - crowFlies(b))[0];
      if (nearer === undefined) break;
      square = nearer;
    }
    return way;
  }

  /** In pixels along the grid, or `Infinity` where there is no way. */
  length(from: Point, to: Point): number {
    const [distances, square] = [this.#mapTo(to), this.#squareAt(from)];
    const least = Math.min(...[square, ...this.#beside(square)].map((each) => distances[each] ?? UNREACHED));
    return least === UNREACHED ? Infinity : least * this.#pitch;
  }

  #beside(square: number): number[] {
    return [square - 1, square + 1, square - this.#columns, square + this.#columns];
  }

  #mapTo(to: Point): Uint16Array {
    const goal = this.#goalNear(to);
    const distances = this.#maps.get(goal) ?? this.#flood(goal);
    this.#maps.delete(goal);
    this.#maps.set(goal, distances);
    if (this.#maps.size > MAPS_KEPT) this.#maps.delete(this.#maps.keys().next().value as number);
    return distances;
  }

  /** A square of the coarser grid, unless a wall is in or around that. */
  #goalNear(to: Point): number {
    const step = GOAL_PITCH * this.#pitch;
    const coarse = this.#squareAt({
      x: (Math.floor(to.x / step) + 0.5) * step,
      y: (Math.floor(to.y / step) + 0.5) * step,
    });
    const isOpen = [coarse, ...this.#beside(coarse)].every((square) => this.#isFree[square]);
    const exact = this.#squareAt(to);
    return isOpen
      ? coarse
      : ([exact, ...this.#beside(exact)].find((square) => this.#isFree[square]) ?? exact);
  }

  #flood(goal: number): Uint16Array {
    const distances = new Uint16Array(this.#isFree.length).fill(UNREACHED);
    const steps = this.#beside(0);
    const queue = [goal];
    distances[goal] = 0;
    for (const square of queue) {
      for (const step of steps) {
        if (!this.#isFree[square + step] || distances[square + step] !== UNREACHED) continue;
        distances[square + step] = (distances[square] as number) + 1;
        queue.push(square + step);
      }
    }
    return distances;
  }

  #squareAt({ x, y }: Point): number {
    const column = clamp(Math.floor(x / this.#pitch) + 1, 1, this.#columns - 2);
    return clamp(Math.floor(y / this.#pitch) + 1, 1, this.#rows - 2) * this.#columns + column;
  }

  #middleOf(square: number): Point {
    const [column, row] = [square % this.#columns, Math.floor(square / this.#columns)];
    return { x: (column - 0.5) * this.#pitch, y: (row - 0.5) * this.#pitch };
  }
}
