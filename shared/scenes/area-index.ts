import { Quadtree, Rectangle } from "@timohausmann/quadtree-ts";
import { type Box, grown, overlaps, type Shape } from "./shapes.ts";

const LEAF_SIZE = 12;
const DEEPEST = 8;
/** The tree keeps a thing in each leaf that it touches, so things over this share of the area stay out of it. */
const LARGE = 1 / 256;

type Area = Box | Shape;

/** Things that seldom move, in a quadtree. Finding those in an area costs by the answer, not by the scene. */
export class AreaIndex<Thing> {
  readonly #things: readonly Thing[];
  readonly #areas: Area[];
  readonly #tree: Quadtree<Rectangle<number>>;
  /** Those that are looked at one by one: the large, and those that have moved. */
  readonly #loose = new Set<number>();
  readonly #areaOf: (thing: Thing) => Area;
  #places: Map<Thing, number> | undefined;

  constructor(things: readonly Thing[], areaOf: (thing: Thing) => Area) {
    this.#things = things;
    this.#areaOf = areaOf;
    this.#areas = things.map(areaOf);
    const { x, y, w, h } = grown(around(this.#areas), 1);
    const side = Math.max(w, h);
    this.#tree = new Quadtree({ x, y, width: side, height: side, maxObjects: LEAF_SIZE, maxLevels: DEEPEST });
    this.#areas.forEach((area, i) => {
      if (area.w * area.h > side * side * LARGE) this.#loose.add(i);
      else this.#tree.insert(rectangle(area, i));
    });
  }

  /** Takes note that a thing has another area now. The tree is left as it is, so this costs next to nothing. */
  update(thing: Thing): void {
    const i = (this.#places ??= new Map(this.#things.map((each, place) => [each, place]))).get(thing);
    if (i === undefined) return;
    this.#areas[i] = this.#areaOf(thing);
    this.#loose.add(i);
  }

  /** What overlaps the area, in the order that the things were given in. */
  in(area: Area): Thing[] {
    const near = this.#tree.retrieve(rectangle(area, 0)).map(({ data }) => data as number);
    return [...this.#loose, ...near.filter((i) => !this.#loose.has(i))]
      .filter((i) => overlaps(this.#areas[i] as Area, area))
      .sort((a, b) => a - b)
      .map((i) => this.#things[i] as Thing);
  }
}

/** A little larger, so that a line or a point on the border of two leaves is in both. */
function rectangle(area: Box, data: number): Rectangle<number> {
  const { x, y, w, h } = grown(area, 0.01);
  return new Rectangle({ x, y, width: w, height: h, data });
}

/** The smallest box that holds them all. */
export function around(boxes: readonly Box[]): Box {
  let [left, top] = [boxes[0]?.x ?? 0, boxes[0]?.y ?? 0];
  let [right, bottom] = [left, top];
  for (const { x, y, w, h } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + w), Math.max(bottom, y + h)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}
