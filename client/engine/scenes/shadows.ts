// The shape of shadows, for lights and for the eye alike.
import {
  type Box,
  distance,
  heading,
  isRound,
  middleOf,
  type Point,
  type Shape,
} from "../../../shared/scenes/shapes.ts";
import type { Appearance } from "./figures.ts";

export type Blocker = Box | Shape;

/** Shadows fall away from here, and well past the range. */
export interface Source extends Point {
  range: number;
}

const ELLIPSE_CORNERS = 16;
const ROUND = Array.from({ length: ELLIPSE_CORNERS }, (_, i) => heading((i * 360) / ELLIPSE_CORNERS));

/** In the context's own colour and operation. */
export function fillShadows(
  context: CanvasRenderingContext2D,
  source: Source,
  blockers: readonly Blocker[],
): void {
  context.beginPath();
  for (const blocker of blockers) traceShadow(context, source, cornersOf(blocker));
  context.fill();
}

export function drawPicture(context: CanvasRenderingContext2D, picture: Appearance): void {
  const { image, x, y, w, h, flipX, flipY } = picture;
  if (!flipX && !flipY) return context.drawImage(image, x, y, w, h);
  context.save();
  context.translate(x + w / 2, y + h / 2);
  context.scale(flipX ? -1 : 1, flipY ? -1 : 1);
  context.drawImage(image, -w / 2, -h / 2, w, h);
  context.restore();
}

/** Whether the line between two points passes through a blocker. */
export function isBetween(blocker: Blocker, from: Point, to: Point): boolean {
  const middle = middleOf(blocker);
  // Scaled so that the blocker reaches from -1 to 1 both ways.
  const [rx, ry] = [blocker.w / 2 || 0.01, blocker.h / 2 || 0.01];
  const [x, y] = [(from.x - middle.x) / rx, (from.y - middle.y) / ry];
  const [dx, dy] = [(to.x - from.x) / rx, (to.y - from.y) / ry];
  if (Math.abs(x + dx / 2) >= 1 + Math.abs(dx / 2) || Math.abs(y + dy / 2) >= 1 + Math.abs(dy / 2))
    return false;
  if (!isRound(blocker)) return Math.abs(x * dy - y * dx) < Math.abs(dx) + Math.abs(dy);
  const nearest = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x + nearest * dx, y + nearest * dy) < 1;
}

/** Clockwise. */
function cornersOf(blocker: Blocker): Point[] {
  const { x, y, w, h } = blocker;
  if (!isRound(blocker))
    return [
      { x, y },
      { x: x + w, y },
      { x: x + w, y: y + h },
      { x, y: y + h },
    ];
  return ROUND.map((way) => ({ x: x + (w / 2) * (1 + way.x), y: y + (h / 2) * (1 + way.y) }));
}

/** Behind the edges that face away, so the blocker itself is lit. All shadows wind alike, and fill with no seams. */
function traceShadow(context: CanvasRenderingContext2D, light: Source, corners: Point[]): void {
  const corner = (i: number): Point => corners[i % corners.length] as Point;
  const facesAway = (i: number): boolean => {
    const [a, b] = [corner(i), corner(i + 1)];
    return (b.x - a.x) * (light.y - a.y) - (b.y - a.y) * (light.x - a.x) > 0;
  };
  const wayTo = (point: Point): Point => {
    const length = distance(point, light) || 1;
    return { x: (point.x - light.x) / length, y: (point.y - light.y) / length };
  };
  // A blocker is convex, so those edges are one run, and one outline serves them all.
  const first = corners.findIndex((_, i) => facesAway(i) && !facesAway(i + corners.length - 1));
  if (first < 0) return;
  let last = first;
  context.moveTo(corner(first).x, corner(first).y);
  while (facesAway(last++)) context.lineTo(corner(last).x, corner(last).y);
  const [a, b] = [corner(first), corner(last - 1)];
  const far = 2 * Math.max(light.range, ...corners.map((point) => distance(point, light)));
  // Seen from near, a blocker is so wide that its shadow needs a third far corner to cover the range.
  const [toA, toB] = [wayTo(a), wayTo(b)];
  const between = wayTo({ x: light.x + toB.y - toA.y, y: light.y + toA.x - toB.x });
  for (const way of [toB, between, toA]) context.lineTo(light.x + way.x * far, light.y + way.y * far);
  context.closePath();
}
