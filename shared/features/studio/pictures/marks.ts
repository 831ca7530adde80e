// What one stroke leaves on a picture.
import { blank, type Pixels } from "../../../scenes/png.ts";
import type { Box } from "../../../scenes/shapes.ts";

export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** How much of each pixel in a box is covered, from 0 to 255. */
export interface Mask extends Box {
  cover: Uint8Array;
}

export interface Mark extends Mask {
  colour: Rgba;
  /** Takes away as much as the colour would have covered. */
  erases: boolean;
}

/** Changes `pixels`. What the mark does not cover keeps all four of its bytes. */
export function applyMark({ width, height, data }: Pixels, mark: Mark): void {
  const { colour, cover, erases } = mark;
  const [left, right] = [Math.max(0, mark.x), Math.min(width, mark.x + mark.w)];
  for (let y = Math.max(0, mark.y); y < Math.min(height, mark.y + mark.h); y++) {
    for (let x = left; x < right; x++) {
      const strength = Math.round(((cover[(y - mark.y) * mark.w + x - mark.x] ?? 0) * colour[3]) / 255);
      if (strength === 0) continue;
      const at = (y * width + x) * 4;
      const under = ((data[at + 3] ?? 0) * (255 - strength)) / 255;
      const alpha = erases ? under : under + strength;
      data[at + 3] = Math.round(alpha);
      if (data[at + 3] === 0) data.fill(0, at, at + 3);
      for (let c = 0; c < 3 && !erases; c++) {
        data[at + c] = Math.round(((colour[c] ?? 0) * strength + (data[at + c] ?? 0) * under) / alpha);
      }
    }
  }
}

/** The part of a picture inside a box. Where the box reaches outside, it is clear. */
export function cut(source: Pixels, { x, y, w, h }: Box): Pixels {
  const part = blank(w, h);
  paste(part, source, -x, -y);
  return part;
}

/** Copies bytes, without blending. */
export function paste(target: Pixels, source: Pixels, x: number, y: number): void {
  const [left, right] = [Math.max(0, -x), Math.min(source.width, target.width - x)];
  for (let row = Math.max(0, -y); left < right && row < Math.min(source.height, target.height - y); row++) {
    const line = source.data.subarray((row * source.width + left) * 4, (row * source.width + right) * 4);
    target.data.set(line, ((row + y) * target.width + left + x) * 4);
  }
}

export function copyOf(pixels: Pixels): Pixels {
  return { ...pixels, data: pixels.data.slice() };
}

export function isSame(a: Pixels, b: Pixels): boolean {
  return a.width === b.width && a.height === b.height && a.data.every((byte, i) => byte === b.data[i]);
}
