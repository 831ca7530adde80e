// A thing's parallax is how fast it scrolls, on each axis: 1 with the ground, 0 not at all.
import type { Point } from "./shapes.ts";

const WITH_THE_GROUND: Point = { x: 1, y: 1 };

/** The same for things that scroll together. */
export function planeOf({ parallax = WITH_THE_GROUND }: { parallax?: Point }): string {
  return `${parallax.x}/${parallax.y}`;
}

/** The parallax of each plane that these things are in. The ground's is always among them. */
export function planesOf(things: readonly { parallax?: Point }[]): Map<string, Point> {
  const planes = new Map([[planeOf({}), WITH_THE_GROUND]]);
  for (const thing of things) if (thing.parallax) planes.set(planeOf(thing), thing.parallax);
  return planes;
}

/** How far from its own place a thing is drawn, in whole pixels, when the view has this `middle`. */
export function shiftOf(parallax: Point, middle: Point, origin: Point = { x: 0, y: 0 }): Point {
  return {
    x: Math.round((1 - parallax.x) * (middle.x - origin.x)),
    y: Math.round((1 - parallax.y) * (middle.y - origin.y)),
  };
}
