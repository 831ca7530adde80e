// What a game's rules can know of a scene. It is pure, and every engine computes it alike.
import { hypot } from "../core/angles.ts";
import { sceneLanguage } from "./files/scene-file.ts";
import { Ground } from "./ground.ts";
import { keyOf } from "./names.ts";
import { Obstacles } from "./rays.ts";
import { readScene } from "./read-scene.ts";
import type { Light, Scene } from "./scene.ts";
import { type Box, clamp, distance, moved, overlaps, type Point, type Shape } from "./shapes.ts";
import { WALKER } from "./walker.ts";
import { Ways } from "./ways.ts";

export const MOST_PLAN_CHARACTERS = 16_384;
const ARENAS_KEPT = 16;
const IN_A_PLAN = new Set(["width", "height", "solid", "noShadow", "mark", "pointLight"]);

/** Whoever walks has the feet of the shipped walker, around their place. */
const FEET: Box = { x: -WALKER.feet.w / 2, y: -WALKER.feet.h / 2, w: WALKER.feet.w, h: WALKER.feet.h };

/** The lines of a scene's file that rules need: its size, walls, marks and fixed point lights. A match keeps this text. */
export function planOf(sceneText: string): string {
  const source = sceneLanguage.read(sceneText);
  const carried = new Set(readScene(sceneText).lights.flatMap(({ carrier, line }) => (carrier ? line : [])));
  return source.lines
    .flatMap(({ declaration }, i) =>
      declaration && IN_A_PLAN.has(declaration.kind) && !carried.has(i + 1)
        ? sceneLanguage.line(declaration).text
        : [],
    )
    .join("\n");
}

/** A place's numbers are whole eighths, which travel in one byte. It rounds toward where it was, so never into a wall. */
function inEighths(from: Point, to: Point): Point {
  return { x: from.x + Math.trunc((to.x - from.x) * 8) / 8, y: from.y + Math.trunc((to.y - from.y) * 8) / 8 };
}

const arenas = new Map<string, Arena>();

/** A scene's walls, marks and lights, with walking, rays and ways among them. */
export class Arena {
  readonly width: number;
  readonly height: number;
  readonly walls: readonly Shape[];
  readonly lights: readonly Light[];
  readonly #scene: Scene;
  /** The walls that cast shadows. */
  readonly #opaque: Obstacles;
  readonly #solid: Obstacles;
  /** The walls as the middle of somebody's feet meets them. */
  readonly #grown: Obstacles;
  readonly #ground: Ground;
  readonly #marks = new Map<string, readonly Shape[]>();
  #ways: Ways | undefined;

  /** It is made once for each plan, so call this as often as you like. */
  static of(plan: string): Arena {
    const known = arenas.get(plan);
    if (known) return known;
    if (arenas.size >= ARENAS_KEPT) arenas.delete(arenas.keys().next().value as string);
    const arena = new Arena(readScene(plan));
    arenas.set(plan, arena);
    return arena;
  }

  private constructor(scene: Scene) {
    const solids = scene.bounds.filter((bound) => bound.kind === "solid");
    const plain = ({ shape, x, y, w, h }: Shape): Shape => ({ shape, x, y, w, h });
    this.#scene = scene;
    this.width = scene.width;
    this.height = scene.height;
    this.lights = scene.lights;
    this.walls = solids.map(plain);
    const size = Math.max(scene.width, scene.height);
    const met = ({ shape, x, y, w, h }: Shape): Shape => ({
      shape,
      x: x + FEET.x,
      y: y + FEET.y,
      w: w + FEET.w,
      h: h + FEET.h,
    });
    this.#solid = new Obstacles(this.walls, size);
    this.#opaque = new Obstacles(
      solids.filter(({ id }) => !scene.shadowless.has(keyOf(id ?? ""))).map(plain),
      size,
    );
    this.#grown = new Obstacles(solids.map(met), size);
    this.#ground = new Ground(scene, { boundOf: () => FEET });
  }

  /** In the file's order. */
  marks(name: string): readonly Shape[] {
    const marks =
      this.#marks.get(name) ??
      this.#scene.bounds.filter((bound) => bound.kind === "mark" && bound.name === name);
    this.#marks.set(name, marks);
    return marks;
  }

  /** Whether somebody could stand here. */
  isFree(at: Point): boolean {
    const feet = moved(FEET, at);
    return distance(this.inside(at), at) === 0 && !this.walls.some((wall) => overlaps(wall, feet));
  }

  inside({ x, y }: Point): Point {
    return { x: clamp(x, -FEET.x, this.width + FEET.x), y: clamp(y, -FEET.y, this.height + FEET.y) };
  }

  /** Where somebody gets who goes up to `speed` pixels this way. A push shorter than 1 is slower. They slide along walls. */
  walk(at: Point, push: Point, speed: number): Point {
    const scale = speed / Math.max(1, hypot(push.x, push.y));
    const to = { x: at.x + push.x * scale, y: at.y + push.y * scale };
    const next = this.inside(to);
    const isClear = this.#grown.isNoneBetween(at, next);
    return inEighths(at, isClear ? next : this.#ground.walk(at, push, undefined, speed));
  }

  /** Where a ray first meets a wall, or `null` if it gets there. */
  cast(from: Point, to: Point): (Point & { wall: Shape }) | null {
    const hit = this.#solid.firstHit(from, to);
    return (
      hit && {
        x: from.x + (to.x - from.x) * hit.share,
        y: from.y + (to.y - from.y) * hit.share,
        wall: hit.shape,
      }
    );
  }

  /** Whether a point is within range, with nothing that casts a shadow in the way. */
  sees(from: Point, to: Point, range = Infinity): boolean {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return dx * dx + dy * dy <= range * range && this.#opaque.firstHit(from, to) === null;
  }

  /** The push, of length 1, that leads toward a place round the walls. */
  toward(from: Point, to: Point): Point {
    const isClear = (place: Point): boolean => this.#grown.firstHit(from, place) === null;
    const way = isClear(to) ? [] : this.#waysHere().next(from, to);
    const next = way.findLast(isClear) ?? way[0] ?? to;
    const length = distance(from, next) || 1;
    return { x: (next.x - from.x) / length, y: (next.y - from.y) / length };
  }

  /** About how far that is to walk, or `Infinity` if there is no way. */
  wayLength(from: Point, to: Point): number {
    return this.#waysHere().length(from, to);
  }

  #waysHere(): Ways {
    return (this.#ways ??= new Ways({ w: this.width, h: this.height }, this.#grown.all));
  }
}
