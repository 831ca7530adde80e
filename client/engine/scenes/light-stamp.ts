// One light as a picture: its colour, fading to nothing at its range, less its shadows.
import type { Light, Rgb } from "../../../shared/scenes/scene.ts";
import { type Box, distance, grown, overlaps, type Point } from "../../../shared/scenes/shapes.ts";
import { newCanvas } from "./canvas.ts";
import type { Appearance } from "./figures.ts";
import { type Blocker, drawPicture, fillShadows } from "./shadows.ts";

/** How a light looks where nothing is in its way. */
export type Glow = Pick<Light, "range" | "colour" | "direction" | "cone">;

export interface Obstacles {
  /** Where the shadows fall away from. */
  from: Point;
  blockers: readonly Blocker[];
  /** Sprites that face the light. A shadow lies on the ground behind one, and not on its picture. */
  standing: readonly Appearance[];
}

interface PlainStamp {
  context: CanvasRenderingContext2D;
  isInUse: boolean;
}

interface ShadowedStamp {
  /** `null` for a light that has nothing in its way. */
  context: CanvasRenderingContext2D | null;
  reach: Box;
  isInUse: boolean;
}

/** A wider light is painted smaller and stretched. */
const LARGEST_STAMP = 512;
/** Canvases come in steps of this size, so that a light whose range glides does not need a new one each frame. */
const SIZE_STEP = 16;
/** Enough for every light that moves in a full room to find a canvas of its size. */
const MOST_SPARES = 64;
/** Shares of the range, and how bright it is there. */
const FALLOFF = [
  [0, 1],
  [0.3, 0.9],
  [0.55, 0.55],
  [0.8, 0.17],
  [1, 0],
] as const;

export const reachOf = ({ x, y }: Point, range: number): Box => grown({ x, y, w: 0, h: 0 }, range);

/** A light's brightness goes in the alpha, which is how much of the shade's colour it clears. */
export function lightStyle(colour: Rgb, strength = 1): string {
  const brightest = Math.max(...colour, 1);
  return `rgb(${colour.map((part) => (part * 255) / brightest).join(" ")} / ${(strength * brightest) / 255})`;
}

/** A stamp fills a square of this side, in the corner of its canvas. */
export const sideOf = (range: number): number => Math.min(LARGEST_STAMP, Math.ceil(2 * range));
const nameOf = ({ range, colour, direction, cone }: Glow): string =>
  `${range} ${colour.join()} ${direction} ${cone}`;

/** The stamps of the lights in view. Each is known by what it shows, and is kept while every frame asks for it. */
export class Stamps {
  readonly #shadowed = new Map<string, ShadowedStamp>();
  readonly #plain = new Map<string, PlainStamp>();
  #spares: CanvasRenderingContext2D[] = [];

  /** All lights that look alike share it. */
  plain(glow: Glow): HTMLCanvasElement {
    const name = nameOf(glow);
    const stamp = this.#plain.get(name) ?? {
      context: paintGlow(this.#blank(sideOf(glow.range)), glow),
      isInUse: true,
    };
    stamp.isInUse = true;
    this.#plain.set(name, stamp);
    return stamp.context.canvas;
  }

  /** `survey` is called only if the glow, the place or the `circumstances` are new. */
  shadowed(glow: Glow, at: Point, circumstances: string, survey: () => Obstacles): HTMLCanvasElement {
    const plain = this.plain(glow);
    const name = `${nameOf(glow)} ${at.x} ${at.y} ${circumstances}`;
    let stamp = this.#shadowed.get(name);
    if (!stamp) {
      const obstacles = survey();
      const context =
        obstacles.blockers.length > 0 ? this.#paintShadowed(plain, at, glow.range, obstacles) : null;
      this.#shadowed.set(name, (stamp = { context, reach: reachOf(at, glow.range), isInUse: true }));
    }
    stamp.isInUse = true;
    return stamp.context?.canvas ?? plain;
  }

  /** Something in this area has moved. */
  forget(area: Box): void {
    for (const [name, { reach }] of this.#shadowed) if (overlaps(reach, area)) this.#shadowed.delete(name);
  }

  /** Ends a frame. The canvases of the stamps that it did not ask for are painted over later. */
  sweep(): void {
    for (const stamps of [this.#plain, this.#shadowed]) {
      for (const [name, stamp] of stamps) {
        if (!stamp.isInUse) {
          stamps.delete(name);
          if (stamp.context) this.#spares.push(stamp.context);
        }
        stamp.isInUse = false;
      }
    }
    this.#spares = this.#spares.slice(-MOST_SPARES);
  }

  #paintShadowed(
    plain: HTMLCanvasElement,
    at: Point,
    range: number,
    obstacles: Obstacles,
  ): CanvasRenderingContext2D {
    const { from, blockers, standing } = obstacles;
    const stamp = this.#blank(sideOf(range));
    const scale = sideOf(range) / (2 * range);
    stamp.save();
    stamp.scale(scale, scale);
    stamp.translate(range - at.x, range - at.y);
    fillShadows(stamp, { x: from.x, y: from.y, range: range + distance(from, at) }, blockers);
    stamp.globalCompositeOperation = "destination-out";
    for (const picture of standing) drawPicture(stamp, picture);
    stamp.resetTransform();
    stamp.globalCompositeOperation = "source-out";
    stamp.drawImage(plain, 0, 0);
    stamp.restore();
    return stamp;
  }

  #blank(least: number): CanvasRenderingContext2D {
    const side = Math.ceil(least / SIZE_STEP) * SIZE_STEP;
    const fitting = this.#spares.findLastIndex(({ canvas }) => canvas.width === side);
    if (fitting < 0) return newCanvas(side, side);
    const [context] = this.#spares.splice(fitting, 1) as [CanvasRenderingContext2D];
    context.clearRect(0, 0, side, side);
    return context;
  }
}

function paintGlow(
  context: CanvasRenderingContext2D,
  { range, colour, direction, cone }: Glow,
): CanvasRenderingContext2D {
  const half = sideOf(range) / 2;
  const gradient = context.createRadialGradient(half, half, 0, half, half, half);
  for (const [share, strength] of FALLOFF) gradient.addColorStop(share, lightStyle(colour, strength));
  context.save();
  context.fillStyle = gradient;
  context.beginPath();
  context.moveTo(half, half);
  context.arc(
    half,
    half,
    half,
    ((direction - cone / 2) * Math.PI) / 180,
    ((direction + cone / 2) * Math.PI) / 180,
  );
  context.fill();
  context.restore();
  return context;
}
