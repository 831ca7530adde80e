import { around } from "./area-index.ts";
import type { Ground } from "./ground.ts";
import { distance, moved, overlaps, type Point } from "./shapes.ts";

/** A tap is near, so a search that gets no nearer in this many has met a place that cannot be reached. */
const MOST_SQUARES = 12_000;
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

interface Square extends Point {
  before?: Square;
}

/**
 * The corners of a way from one place of the player's to another, or to as near as can be reached.
 * It keeps out of entrances that it is not bound for.
 */
export function findWay(ground: Ground, from: Point, wanted: Point): Point[] {
  const { feet } = ground;
  const to = ground.inside(wanted);
  const pitch = Math.max(2, Math.min(feet.w, feet.h) * 0.75);
  const isClear = (a: Point, b: Point): boolean =>
    ground
      .boundsIn(around([moved(feet, a), moved(feet, b)]))
      .every(
        (bound) =>
          overlaps(bound, moved(feet, from)) ||
          (bound.kind === "entrance" ? overlaps(bound, moved(feet, to)) : bound.kind !== "solid"),
      );

  const apart = ({ x, y }: Point): number => Math.abs(x - to.x) + Math.abs(y - to.y);
  // A place inside a wall cannot be reached, so the search ends soon after it has stopped getting nearer.
  const patience = isClear(to, to) ? MOST_SQUARES : MOST_SQUARES / 8;
  const seen = new Set<string>();
  let nearest: Square = { x: from.x, y: from.y };
  // A*: a step either nears the goal and is tried at once, or is a detour and waits for the next round.
  let now = [nearest];
  let later: Square[] = [];
  for (let idle = 0; idle < patience && distance(nearest, to) > pitch;) {
    if (now.length === 0) [now, later] = [later, []];
    const square = now.pop();
    if (!square) break;
    const key = `${Math.round((square.x - from.x) / pitch)},${Math.round((square.y - from.y) / pitch)}`;
    if (seen.has(key)) continue;
    if (square.before && (distance(ground.inside(square), square) > 0.01 || !isClear(square.before, square)))
      continue;
    seen.add(key);
    [nearest, idle] = distance(square, to) < distance(nearest, to) ? [square, 0] : [nearest, idle + 1];
    const steps = STEPS.map(([dx, dy]) => ({
      x: square.x + dx * pitch,
      y: square.y + dy * pitch,
      before: square,
    }));
    for (const next of steps.sort((a, b) => distance(b, to) - distance(a, to)))
      (apart(next) < apart(square) ? now : later).push(next);
  }

  // An entrance may be half in a wall, and is walked into all the same.
  const isEntering = ground.boundsIn(moved(feet, to)).some(({ kind }) => kind === "entrance");
  const way: Point[] = distance(nearest, to) <= (isEntering ? 3 * pitch : pitch) ? [to] : [];
  for (let square: Square | undefined = nearest; square; square = square.before)
    way.unshift({ x: square.x, y: square.y });
  return straightened(way, (a, b) => {
    const parts = Math.ceil(distance(a, b) / pitch);
    const at = (part: number): Point => ({
      x: a.x + ((b.x - a.x) * part) / parts,
      y: a.y + ((b.y - a.y) * part) / parts,
    });
    return Array.from({ length: parts }).every((_, part) => isClear(at(part), at(part + 1)));
  });
}

function straightened(way: Point[], isClear: (a: Point, b: Point) => boolean): Point[] {
  let [from] = way as [Point];
  return way.filter((corner, i) => {
    const next = way[i + 1];
    if (i === 0 || (next && isClear(from, next))) return false;
    from = corner;
    return true;
  });
}

/** Steers a player along a way, as a tap or a bot does. */
export class Errand {
  readonly #corners: Point[];
  readonly #speed: number;
  #last: Point | null = null;

  constructor(ground: Ground, from: Point, to: Point) {
    this.#corners = findWay(ground, from, to);
    this.#speed = ground.speed;
  }

  /** The push for the next update, or `null` once there or stuck. */
  push(at: Point): Point | null {
    if (this.#last && distance(this.#last, at) < this.#speed / 20) this.#corners.shift();
    this.#last = { x: at.x, y: at.y };
    while (this.#corners[0] && distance(this.#corners[0], at) < this.#speed / 4) this.#corners.shift();
    const [corner] = this.#corners;
    if (!corner) return null;
    const scale = Math.max(this.#speed, distance(corner, at));
    return { x: (corner.x - at.x) / scale, y: (corner.y - at.y) / scale };
  }
}
