// Walking. The server decides with this, and a browser predicts with it, to the same bit.
import { hypot } from "../core/angles.ts";
import { AreaIndex, around } from "./area-index.ts";
import type { Assets } from "./assets.ts";
import { type Bound, playerOf, type Scene, type SceneSprite } from "./scene.ts";
import { type Box, clamp, grown, isRound, middleOf, moved, overlaps, type Point } from "./shapes.ts";

export const UPDATES_A_SECOND = 60;
export const UPDATE_MS = 1000 / UPDATES_A_SECOND;

const WALKING_SPEED = 1.5;
const FASTEST = 256;
/** A long step is taken in parts, so that a slanting one follows its line. */
const LONGEST_PART = 4;
/** How far to one side a walker looks for a way round a corner or a curve. */
const SIDESTEP = 5;
/** A solid bound stops a sprite short of it, so it counts as entered from this near. */
const TOUCH = 0.25;

type Axis = keyof Point;

/** A scene's bounds, and how its players move among them. Positions are a sprite's top left corner. */
export class Ground {
  readonly scene: Scene;
  readonly player: SceneSprite;
  /** The player's bound, from the sprite's corner. */
  readonly feet: Box;
  readonly speed: number;
  readonly #bounds: AreaIndex<Bound>;

  constructor(scene: Scene, assets: Pick<Assets, "boundOf">) {
    this.scene = scene;
    this.player = playerOf(scene);
    this.feet = assets.boundOf(this.player);
    const [, speed = WALKING_SPEED] =
      [...this.player.stats].find(([stat]) => stat.toLowerCase() === "speed") ?? [];
    this.speed = clamp(speed, 0, FASTEST);
    this.#bounds = new AreaIndex(scene.bounds, (bound) => bound);
  }

  boundsIn(area: Box): Bound[] {
    return this.#bounds.in(area);
  }

  solidsIn(area: Box): Bound[] {
    return this.#bounds.in(area).filter((bound) => bound.kind === "solid");
  }

  /** The bounds that a sprite's bound is in, and the solid ones that it leans on. */
  touching(box: Box): Bound[] {
    return this.#bounds
      .in(grown(box, TOUCH))
      .filter((bound) => bound.kind === "solid" || overlaps(bound, box));
  }

  /** The nearest place to this at which the player's bound is inside the scene. */
  inside({ x, y }: Point): Point {
    const { feet, scene } = this;
    return {
      x: Math.fround(clamp(x, 0 - feet.x, scene.width - feet.x - feet.w)),
      y: Math.fround(clamp(y, 0 - feet.y, scene.height - feet.y - feet.h)),
    };
  }

  /** One update of a player who pushes this way, with a strength of up to 1. They slide along what stops them.
   * `passed` is told of places along the way, near enough together that no bound lies unmet between two. */
  walk(at: Point, push: Point, passed?: (at: Point) => void, speed = this.speed): Point {
    const strength = hypot(push.x, push.y);
    if (!(strength > 0)) return { x: at.x, y: at.y };
    const scale = speed / Math.max(1, strength);
    const start = moved(this.feet, at);
    const walls = this.solidsIn(grown(start, speed + SIDESTEP + 1));
    const parts = Math.ceil(speed / LONGEST_PART);
    const [dx, dy] = [(push.x * scale) / parts, (push.y * scale) / parts];
    let now = { x: at.x, y: at.y };
    for (let part = 0; part < parts; part++) {
      const next = this.#advance(this.#advance(now, "x", dx, walls), "y", dy, walls);
      const isStopped = Math.abs(next.x - now.x) + Math.abs(next.y - now.y) < hypot(dx, dy) / 8;
      const isStraight = dx === 0 || dy === 0;
      now =
        isStopped && isStraight ? (this.#sidestep(now, dx === 0 ? "y" : "x", dx + dy, walls) ?? next) : next;
      passed?.(now);
    }
    return now;
  }

  /** Goes as far as it can. The whole of the way is tested, so no wall is too thin. */
  #advance(at: Point, axis: Axis, by: number, walls: Bound[]): Point {
    if (by === 0) return at;
    const to = (share: number): Point => this.inside({ ...at, [axis]: at[axis] + by * share });
    const isClear = (share: number): boolean => {
      const [from, end] = [moved(this.feet, at), moved(this.feet, to(share))];
      const swept = around([from, end]);
      // Somebody whom a changed scene has put inside a wall can walk out of it, but no deeper in.
      return !walls.some((wall) =>
        overlaps(wall, from)
          ? depthIn(wall, end) > depthIn(wall, from)
          : overlaps(wall, swept) || overlaps(wall, end),
      );
    };
    if (isClear(1)) return to(1);
    let clear = 0;
    for (let step = 0.5; step > 0.01; step /= 2) if (isClear(clear + step)) clear += step;
    return clear === 0 ? at : to(clear);
  }

  #sidestep(at: Point, axis: Axis, by: number, walls: Bound[]): Point | null {
    const across = axis === "x" ? "y" : "x";
    for (let aside = 1; aside <= SIDESTEP; aside++) {
      for (const side of [-1, 1]) {
        const beside = this.#advance(at, across, side * aside, walls);
        if (Math.abs(this.#advance(beside, axis, by, walls)[axis] - at[axis]) < Math.abs(by) / 3) continue;
        const stepped = this.#advance(at, across, side * Math.abs(by) * Math.SQRT1_2, walls);
        return this.#advance(stepped, axis, by * Math.SQRT1_2, walls);
      }
    }
    return null;
  }
}

/** Grows as a box that overlaps a wall gets further from its nearest way out. */
function depthIn(wall: Bound, box: Box): number {
  const [x, y] = [Math.abs(middleOf(box).x - middleOf(wall).x), Math.abs(middleOf(box).y - middleOf(wall).y)];
  if (isRound(wall)) return -hypot(x / wall.w, y / wall.h);
  return Math.min((wall.w + box.w) / 2 - x, (wall.h + box.h) / 2 - y);
}
