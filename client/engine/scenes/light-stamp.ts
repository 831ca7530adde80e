// One light as a picture: its colour, fading to nothing at its range, less its shadows.
import type { Light } from "../../../shared/scenes/scene.ts";
import {
  type Box,
  contains,
  distance,
  heading,
  isRound,
  middleOf,
  type Point,
  type Shape,
} from "../../../shared/scenes/shapes.ts";
import { newCanvas } from "./canvas.ts";
import type { Appearance } from "./figures.ts";

/** A wider light is painted smaller and stretched. */
const LARGEST_STAMP = 512;
const ELLIPSE_CORNERS = 16;
/** Shares of the range, and how bright it is there. */
const FALLOFF = [
  [0, 1],
  [0.3, 0.9],
  [0.55, 0.55],
  [0.8, 0.17],
  [1, 0],
] as const;

let mask: CanvasRenderingContext2D | undefined;

/** `standing` are sprites that face the light. A shadow lies on the ground behind one, and not on its picture. */
export function paintLight(
  light: Light,
  blockers: readonly (Box | Shape)[],
  standing: readonly Appearance[],
  reused?: CanvasRenderingContext2D,
): CanvasRenderingContext2D {
  const { x, y, range, colour, direction, cone } = light;
  const side = Math.min(LARGEST_STAMP, Math.ceil(2 * range));
  const cleared = (context: CanvasRenderingContext2D): CanvasRenderingContext2D => {
    context.canvas.width = context.canvas.height = side;
    context.scale(side / (2 * range), side / (2 * range));
    context.translate(range - x, range - y);
    return context;
  };

  const stamp = cleared(reused ?? newCanvas(1, 1));
  const brightest = Math.max(...colour, 1);
  const glow = stamp.createRadialGradient(x, y, 0, x, y, range);
  const hue = colour.map((part) => (part * 255) / brightest).join(" ");
  for (const [share, strength] of FALLOFF)
    glow.addColorStop(share, `rgb(${hue} / ${(strength * brightest) / 255})`);
  stamp.fillStyle = glow;
  stamp.moveTo(x, y);
  stamp.arc(x, y, range, ((direction - cone / 2) * Math.PI) / 180, ((direction + cone / 2) * Math.PI) / 180);
  stamp.fill();

  const casting = blockers.filter((blocker) => !contains(blocker, light));
  if (casting.length === 0) return stamp;
  const shadows = cleared((mask ??= newCanvas(1, 1)));
  for (const blocker of casting) traceShadow(shadows, light, cornersOf(blocker));
  shadows.fill();
  shadows.globalCompositeOperation = "destination-out";
  for (const { image, flipX, flipY, ...box } of standing) {
    const middle = middleOf(box);
    shadows.save();
    shadows.translate(middle.x, middle.y);
    shadows.scale(flipX ? -1 : 1, flipY ? -1 : 1);
    shadows.drawImage(image, -box.w / 2, -box.h / 2, box.w, box.h);
    shadows.restore();
  }
  stamp.resetTransform();
  stamp.globalCompositeOperation = "destination-out";
  stamp.drawImage(shadows.canvas, 0, 0);
  return stamp;
}

/** Clockwise. */
function cornersOf(blocker: Box | Shape): Point[] {
  const { x, y, w, h } = blocker;
  if (!isRound(blocker))
    return [
      { x, y },
      { x: x + w, y },
      { x: x + w, y: y + h },
      { x, y: y + h },
    ];
  return Array.from({ length: ELLIPSE_CORNERS }, (_, i) => {
    const way = heading((i * 360) / ELLIPSE_CORNERS);
    return { x: x + (w / 2) * (1 + way.x), y: y + (h / 2) * (1 + way.y) };
  });
}

/** Behind each edge that faces away, so the blocker itself is lit. They all wind alike, and fill with no seams. */
function traceShadow(context: CanvasRenderingContext2D, light: Light, corners: Point[]): void {
  const wayTo = (point: Point): Point => {
    const length = distance(point, light) || 1;
    return { x: (point.x - light.x) / length, y: (point.y - light.y) / length };
  };
  corners.forEach((a, i) => {
    const b = corners[(i + 1) % corners.length] as Point;
    if ((b.x - a.x) * (light.y - a.y) - (b.y - a.y) * (light.x - a.x) <= 0) return;
    const far = 2 * light.range + Math.max(distance(a, light), distance(b, light));
    // Seen from near, an edge is so wide that its shadow needs a third far corner to cover the range.
    const between = wayTo({ x: light.x + wayTo(a).x + wayTo(b).x, y: light.y + wayTo(a).y + wayTo(b).y });
    context.moveTo(a.x, a.y);
    context.lineTo(b.x, b.y);
    for (const way of [wayTo(b), between, wayTo(a)])
      context.lineTo(light.x + way.x * far, light.y + way.y * far);
    context.closePath();
  });
}
