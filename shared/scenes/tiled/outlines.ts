// A scene's bounds are upright rectangles and ellipses. Other shapes are covered with boxes.
import { mergeBoxes } from "../merge-boxes.ts";
import { type Box, heading, type Point, type Shape, upright } from "../shapes.ts";
import type { Budget } from "./budget.ts";
import type { MapObject } from "./map-object.ts";

/** How thick a polyline's wall is. */
const WALL = 2;
const ELLIPSE_CORNERS = 32;

export type Move = (point: Point) => Point;

/** From an object's own frame to its layer's. */
export function frameOf({ x, y, rotation }: MapObject): Move {
  const exact = heading(rotation);
  const [cos, sin] = rotation % 90 === 0 ? [Math.round(exact.x), Math.round(exact.y)] : [exact.x, exact.y];
  return (point) => ({ x: x + point.x * cos - point.y * sin, y: y + point.x * sin + point.y * cos });
}

export function cornersOf({ x, y, w, h }: Box): Point[] {
  return [
    { x, y },
    { x: x + w, y },
    { x: x + w, y: y + h },
    { x, y: y + h },
  ];
}

export function boxAround(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

/** The bounds that stand for a shape once `move` has put it in the scene. Slopes become steps of `step` pixels. */
export function boundsOf(object: MapObject, move: Move, step: number, budget: Budget): Shape[] {
  const { form, w, h, line } = object;
  const frame = frameOf(object);
  const place = (points: Point[]): Point[] => points.map((point) => move(frame(point)));
  const corners = place(cornersOf({ x: 0, y: 0, w, h }));
  let outline = place(object.points);
  if (form === "rectangle" || form === "ellipse") {
    const [a, b, c] = corners as [Point, Point, Point];
    const isUpright = (a.x === b.x && b.y === c.y) || (a.y === b.y && b.x === c.x);
    budget.spend("boxes", 1, line);
    if (isUpright) return [{ shape: form, ...boxAround(corners) }];
    outline = form === "rectangle" ? corners : place(ellipse(w, h));
  }
  if (outline.length < 2) return [];
  const edges = outline.map((point, i): Edge => [outline.at(i - 1) as Point, point]);
  const length = edges.reduce((sum, [a, b]) => sum + Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + step, 0);
  budget.spend("boxes", length / step, line);
  const boxes =
    form === "polyline" ? edges.slice(1).flatMap((edge) => wall(edge, step)) : strips(edges, step);
  return mergeBoxes(boxes.map(wholePixels)).map((box) => ({ shape: "rectangle", ...box }));
}

type Edge = [Point, Point];

function ellipse(w: number, h: number): Point[] {
  return Array.from({ length: ELLIPSE_CORNERS }, (_, i) => {
    const { x, y } = heading((360 * i) / ELLIPSE_CORNERS);
    return { x: (w * (1 + x)) / 2, y: (h * (1 + y)) / 2 };
  });
}

function wholePixels({ x, y, w, h }: Box): Box {
  const [left, top] = [Math.round(x), Math.round(y)];
  return {
    x: left,
    y: top,
    w: Math.max(1, Math.round(x + w) - left),
    h: Math.max(1, Math.round(y + h) - top),
  };
}

/** Each box is about `step` thick, however long it is, so a level wall is one box. */
function wall([from, to]: Edge, step: number): Box[] {
  const count = Math.max(1, Math.ceil(Math.min(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / step));
  const [w, h] = [(to.x - from.x) / count, (to.y - from.y) / count];
  return Array.from({ length: count }, (_, i) => {
    const box = upright({ x: from.x + i * w, y: from.y + i * h, w, h });
    return { x: box.x - WALL / 2, y: box.y - WALL / 2, w: box.w + WALL, h: box.h + WALL };
  });
}

/** Cut at every corner and every `step`, each strip is as wide as the polygon is halfway down it. */
function strips(edges: Edge[], step: number): Box[] {
  const { y: top, h } = boxAround(edges.map(([point]) => point));
  const steps = Array.from({ length: Math.ceil(h / step) }, (_, i) => top + i * step);
  const cuts = [...new Set([...steps, ...edges.map(([point]) => point.y)].map(Math.round))].sort(
    (a, b) => a - b,
  );
  if (cuts.length < 2) return [boxAround(edges.map(([point]) => point))];
  const indexOf = new Map(cuts.map((y, i) => [y, i]));
  const crossings = cuts.map((): number[] => []);
  for (const [a, b] of edges) {
    const [first = 0, last = 0] = [a, b]
      .map(({ y }) => indexOf.get(Math.round(y)) ?? 0)
      .sort((i, j) => i - j);
    for (let i = first; i < last; i++) {
      const middle = ((cuts[i] ?? 0) + (cuts[i + 1] ?? 0)) / 2;
      crossings[i]?.push(a.x + ((b.x - a.x) * (middle - a.y)) / (b.y - a.y));
    }
  }
  return crossings.flatMap((xs, i) => {
    const [y = 0, below = 0] = [cuts[i], cuts[i + 1]];
    return xs
      .sort((a, b) => a - b)
      .flatMap((x, j) => (j % 2 ? [] : { x, y, w: (xs[j + 1] ?? x) - x, h: below - y }));
  });
}
