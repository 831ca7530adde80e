import { encode } from "fast-png";
import type { Heightmap } from "./heightmap.ts";

/** A grey PNG with a square of pixels for each cell: black for the least level, and white for the greatest. */
export function greyPng({ width, height, min, max, levels }: Heightmap, cell: number): Uint8Array {
  // More than 256 levels would share shades in 8 bits.
  const [depth, white, Samples] =
    max - min > 255 ? ([16, 65_535, Uint16Array] as const) : ([8, 255, Uint8Array] as const);
  const across = width * cell;
  const data = new Samples(across * height * cell);
  for (let y = 0; y < height * cell; y++) {
    const row = Math.floor(y / cell) * width;
    for (let x = 0; x < across; x++) {
      const level = levels[row + Math.floor(x / cell)] ?? min;
      data[y * across + x] = Math.round(((level - min) * white) / (max - min || 1));
    }
  }
  return encode({ width: across, height: height * cell, data, depth, channels: 1 });
}
