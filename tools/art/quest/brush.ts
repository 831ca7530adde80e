// Shapes and transformations that the drawings share. Light always falls from the top left.
import type { Colour } from "../../../shared/scenes/palette.ts";
import { type Legend, type Paint, Pixmap } from "../pixmap.ts";

/** One letter a colour in every drawing, so that a list of shades is a short string, lightest first. */
// prettier-ignore
const INKS: Legend = {
  k: "ink", n: "night", d: "dusk", s: "slate", m: "mist", f: "fog", w: "white",
  P: "pine", M: "moss", G: "grass", L: "leaf", l: "lime",
  B: "bark", c: "clay", t: "tan", a: "sand", e: "cream",
  W: "wine", r: "red", o: "orange", g: "gold",
  N: "navy", b: "blue", y: "sky", v: "violet", p: "pink", _: "shadow",
};

export type Point = readonly [x: number, y: number];

/** Frames by animation. A frame used twice is saved once. */
export type Animations = Record<string, Pixmap[]>;

export const hold = (frame: Pixmap, count: number): Pixmap[] => Array.from({ length: count }, () => frame);

export function sketch(rows: string): Pixmap {
  const lines = rows.trim().split(/\s+/);
  return new Pixmap(Math.max(...lines.map((row) => row.length)), lines.length).draw(rows, INKS);
}

/** A fraction that depends on its arguments alone, so that changing one picture changes no other. */
export function chance(x: number, y = 0, salt = 0): number {
  let h =
    Math.imul(x + 101, 374_761_393) ^ Math.imul(y + 57, 668_265_263) ^ Math.imul(salt + 7, 1_442_695_041);
  h = Math.imul(h ^ (h >>> 13), 1_274_126_177);
  h = Math.imul(h ^ (h >>> 16), 2_246_822_519);
  return ((h ^ (h >>> 15)) >>> 0) / 2 ** 32;
}

/** De Casteljau's construction of a Bézier curve. */
function pointOnCurve(path: number[], along: number): Point {
  if (path.length <= 2) return [path[0] ?? 0, path[1] ?? 0];
  return pointOnCurve(
    path.slice(2).map((next, i) => next * along + (path[i] ?? 0) * (1 - along)),
    along,
  );
}

/** A picture whose colours are given by letter. */
export class Canvas extends Pixmap {
  /** Asks for the letter of every pixel. Anything that is no colour's letter leaves it alone. */
  paint(letter: (x: number, y: number) => string | false | undefined): this {
    for (let y = 0; y < this.height; y++)
      for (let x = 0; x < this.width; x++) this.dot(letter(x, y) || ".", x, y);
    return this;
  }

  dot(letter: string, x: number, y: number): this {
    const colour = INKS[letter];
    return colour ? this.set(Math.round(x), Math.round(y), colour) : this;
  }

  box(letter: string, left: number, top: number, width: number, height: number): this {
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.dot(letter, left + x, top + y);
    return this;
  }

  put(part: Pixmap | string, x = 0, y = 0): this {
    return this.stamp(typeof part === "string" ? sketch(part) : part, Math.round(x), Math.round(y));
  }

  /** Places a part by the middle of its bottom edge. */
  stand(part: Pixmap, x: number, y: number): this {
    return this.put(part, x - Math.floor(part.width / 2), y - part.height);
  }

  /** Draws something with an outline of its own, which parts it from what lies beneath. */
  layer(draw: (part: Canvas) => unknown, outline: Colour = "ink"): this {
    const part = new Canvas(this.width, this.height);
    draw(part);
    return this.put(part.outlined(outline));
  }

  /** An ellipse, shaded as a ball. `grain` breaks the bands up into leaves or stone. */
  ball(shades: string, cx: number, cy: number, rx: number, ry = rx, grain = 0): this {
    for (let y = Math.floor(cy - ry); y <= cy + ry; y++) {
      for (let x = Math.floor(cx - rx); x <= cx + rx; x++) {
        const [u, v] = [(x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry];
        if (u * u + v * v > 1) continue;
        const dark = Math.hypot(u + 0.35, v + 0.45) / 1.45 + (chance(x >> 1, y) - 0.5) * grain;
        this.dot(
          shades.charAt(Math.max(0, Math.min(shades.length - 1, Math.floor(dark * shades.length)))),
          x,
          y,
        );
      }
    }
    return this;
  }

  /** A line through x, y pairs. */
  line(letter: string, path: number[], thickness = 1): this {
    for (let i = 0; i + 3 < path.length; i += 2) {
      const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = path.slice(i, i + 4);
      const steps = Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1));
      for (let s = 0; s <= steps; s++) {
        this.box(letter, x0 + ((x1 - x0) * s) / steps, y0 + ((y1 - y0) * s) / steps, thickness, thickness);
      }
    }
    return this;
  }

  /** A limb or a snake, along a curve that x, y pairs steer. Its radius goes from `first` to `last`. */
  tube(shades: string, path: number[], first: number, last: number): this {
    for (let band = 0; band < shades.length; band++) {
      const [letter, inset] = [shades.charAt(shades.length - 1 - band), band / shades.length];
      for (let along = 0; along <= 1; along += 1 / 64) {
        const [x, y] = pointOnCurve(path, along);
        const radius = first + (last - first) * along;
        const shift = radius * inset * 0.6;
        this.ball(letter, x - shift, y - shift, radius * (1 - inset));
      }
    }
    return this;
  }

  /** A tongue of fire whose round foot is at x, y. The shades go from its edge to its heart. */
  flame(shades: string, x: number, y: number, radius: number, height: number): this {
    for (let band = 0; band < shades.length; band++) {
      const [letter, share] = [shades.charAt(band), 1 - (band / shades.length) * 0.8];
      const r = radius * share;
      this.ball(letter, x, y - 1, r, r * 0.9).shape(letter, [
        x - r,
        y - 2,
        x + 1,
        y - height * share,
        x + r,
        y - 2,
      ]);
    }
    return this;
  }

  /** A filled polygon of x, y pairs. */
  shape(letter: string, path: number[]): this {
    const closed = [...path, ...path.slice(0, 2)];
    for (let y = 0; y < this.height; y++) {
      const crossings: number[] = [];
      for (let i = 0; i < path.length; i += 2) {
        const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = closed.slice(i, i + 4);
        if (y0 <= y + 0.5 !== y1 <= y + 0.5)
          crossings.push(Math.round(x0 + ((y + 0.5 - y0) * (x1 - x0)) / (y1 - y0)));
      }
      crossings.sort((a, b) => a - b);
      for (let i = 0; i < crossings.length; i += 2) {
        const [from = 0, to = 0] = crossings.slice(i, i + 2);
        this.box(letter, from, y, to - from, 1);
      }
    }
    return this;
  }

  /** Level bands that are dithered into each other. `tops` holds the first row of each. */
  bands(letters: string, tops: number[]): this {
    return this.paint((x, y) => {
      const shifted = y + ((x + y) % 2 === 0 ? (y % 2 === 0 ? 4 : 2) : 0);
      return letters[tops.findLastIndex((top, i) => (i === 0 ? y : shifted) >= top && y >= (tops[0] ?? 0))];
    });
  }
}

function resampled(width: number, height: number, source: (x: number, y: number) => Paint | null): Canvas {
  const copy = new Canvas(width, height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) copy.set(x, y, source(x, y));
  return copy;
}

export const mirrored = (p: Pixmap): Canvas =>
  resampled(p.width, p.height, (x, y) => p.get(p.width - 1 - x, y));

export const turnedRight = (p: Pixmap): Canvas =>
  resampled(p.height, p.width, (x, y) => p.get(y, p.height - 1 - x));

export const turnedLeft = (p: Pixmap): Canvas =>
  resampled(p.height, p.width, (x, y) => p.get(p.width - 1 - y, x));

/** Slides each row sideways, which bends a drawing without blurring it. */
export const bent = (p: Pixmap, shift: (y: number) => number): Canvas =>
  resampled(p.width, p.height, (x, y) => p.get(x - Math.round(shift(y)), y));

/** Swaps each colour of `from` for the one at the same place in `to`. */
export function recoloured(p: Pixmap, from: string, to: string): Canvas {
  const swaps = new Map(Array.from(from, (letter, i) => [INKS[letter], INKS[to.charAt(i)]]));
  return resampled(p.width, p.height, (x, y) => {
    const colour = p.get(x, y);
    return colour && (swaps.get(colour) ?? colour);
  });
}

/** The white flash of a blow. */
export const flashed = (p: Pixmap): Canvas =>
  resampled(p.width, p.height, (x, y) => p.get(x, y) && (p.get(x, y) === "ink" ? "ink" : "white"));

/** A sketch with an outline, and so a pixel larger on every side. */
export function inked(rows: string, outline: Colour = "ink"): Pixmap {
  const part = sketch(rows);
  return new Pixmap(part.width + 2, part.height + 2).stamp(part, 1, 1).outlined(outline);
}
