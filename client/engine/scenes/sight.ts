import { type Box, distance, middleOf, moved, overlaps, type Point } from "../../../shared/scenes/shapes.ts";
import { around } from "../../../shared/scenes/area-index.ts";
import { newCanvas } from "./canvas.ts";
import { reachOf } from "./light-stamp.ts";
import type { Look, Scenery } from "./scenery.ts";
import { type Blocker, drawPicture, fillShadows, isBetween } from "./shadows.ts";

/** Where a player looks from, and how far they see. */
export interface Eye extends Point {
  range: number;
}

/** The last share of the range, over which sight fades. */
const SOFT_EDGE = 0.2;
/** The height of the strip at the bottom of a sprite's bound that counts as its foot. */
const FOOT = 6;
/** Shares of a foot's width. With several, a picture fades into a shadow and does not blink. */
const GLANCES = [0.1, 0.3, 0.5, 0.7, 0.9];

/** A mask over the view, which is solid where the eye can see. */
export class Sight {
  readonly #scenery: Scenery;
  #context: CanvasRenderingContext2D | undefined;
  #paintedFor = "";

  constructor(scenery: Scenery) {
    this.#scenery = scenery;
  }

  /** The mask has one pixel for each `shrink` of the scene's. */
  maskOf(eye: Eye, view: Box, shrink: number, ms: number): HTMLCanvasElement {
    const [width, height] = [Math.ceil(view.w / shrink), Math.ceil(view.h / shrink)];
    const at = { x: Math.round(eye.x), y: Math.round(eye.y) };
    // Any range that reaches well past the view looks the same, and an endless one cannot be painted.
    const ample = (distance(at, middleOf(view)) + Math.hypot(view.w, view.h)) / (1 - SOFT_EDGE);
    const source = { ...at, range: Math.round(Math.min(eye.range, ample)) };
    const area = common(reachOf(at, source.range), around([view, reachOf(at, 0)]));
    const movers = this.#scenery.looksIn(area, ms, ({ controller }) => controller !== undefined);
    const circumstances = `${JSON.stringify([source, view, shrink])} ${this.#scenery.describe(movers)}`;
    const context = (this.#context ??= newCanvas(width, height));
    const { canvas } = context;
    if (circumstances === this.#paintedFor) return canvas;
    this.#paintedFor = circumstances;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.clearRect(0, 0, width, height);
    if (!(source.range > 0 && Number.isFinite(at.x + at.y))) return canvas;

    const upright = this.#scenery.looksIn(area, ms, (figure) => this.#scenery.isUpright(figure));
    context.save();
    context.scale(1 / shrink, 1 / shrink);
    context.translate(-view.x, -view.y);
    paintSight(context, source, area, this.#scenery.wallsIn(area, at), [...upright, ...movers]);
    context.restore();
    return canvas;
  }

  /** The scenery has changed. */
  forget(): void {
    this.#paintedFor = "";
  }
}

function common(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return { x, y, w: Math.min(a.x + a.w, b.x + b.w) - x, h: Math.min(a.y + a.h, b.y + b.h) - y };
}

function paintSight(
  context: CanvasRenderingContext2D,
  eye: Eye,
  area: Box,
  walls: Blocker[],
  looks: Look[],
): void {
  const { x, y, range } = eye;
  context.beginPath();
  context.rect(area.x, area.y, area.w, area.h);
  context.clip();
  context.fill();
  context.globalCompositeOperation = "destination-out";
  fillShadows(context, eye, walls);

  context.globalCompositeOperation = "source-over";
  for (const look of looks) {
    context.globalAlpha = shareSeen(look, eye, walls) * look.alpha;
    if (context.globalAlpha > 0) drawPicture(context, look);
  }

  const inner = range * (1 - SOFT_EDGE);
  const edge = context.createRadialGradient(x, y, 0, x, y, range);
  edge.addColorStop(1 - SOFT_EDGE, "transparent");
  edge.addColorStop(1, "black");
  Object.assign(context, { globalCompositeOperation: "destination-out", globalAlpha: 1, fillStyle: edge });
  // A gradient is dear, so the clear middle is left out.
  context.beginPath();
  context.rect(area.x, area.y, area.w, area.h);
  context.moveTo(x + inner, y);
  context.arc(x, y, inner, 0, 2 * Math.PI);
  context.fill("evenodd");
}

/** A picture is seen as far as its foot is. What a still one stands on does not hide it. */
function shareSeen(look: Look, eye: Point, walls: Blocker[]): number {
  const bound = moved(look.figure.bound, look);
  const height = Math.min(FOOT, bound.h);
  const foot = { ...bound, y: bound.y + bound.h - height, h: height };
  const between = around([foot, reachOf(eye, 0)]);
  const hiding = walls.filter(
    (wall) => overlaps(between, wall) && (look.figure.controller || !overlaps(wall, foot)),
  );
  const seen = GLANCES.filter((share) => {
    const point = { x: foot.x + foot.w * share, y: foot.y + foot.h / 2 };
    return !hiding.some((wall) => isBetween(wall, eye, point));
  });
  return seen.length / GLANCES.length;
}
