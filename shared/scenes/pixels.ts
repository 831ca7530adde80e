// What importers do to pictures, where the content files have no way to say it.
import { blank, type Pixels } from "./png.ts";
import type { Box, Point } from "./shapes.ts";

/** A new picture. `from` gives the place in the old one of each pixel; outside it is clear. */
export function resampled(
  old: Pixels,
  width: number,
  height: number,
  from: (x: number, y: number) => Point,
): Pixels {
  const picture = blank(width, height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++, to += 4) {
      const place = from(x, y);
      if (!(place.x >= 0 && place.y >= 0 && place.x < old.width && place.y < old.height)) continue;
      const at = (Math.floor(place.y) * old.width + Math.floor(place.x)) * 4;
      for (let c = 0; c < 4; c++) picture.data[to + c] = old.data[at + c] ?? 0;
    }
  }
  return picture;
}

export function cropped(picture: Pixels, { x: left, y: top, w, h }: Box): Pixels {
  return resampled(picture, w, h, (x, y) => ({ x: left + x, y: top + y }));
}

export function stretched(picture: Pixels, width: number, height: number): Pixels {
  const [across, down] = [picture.width / width, picture.height / height];
  return resampled(picture, width, height, (x, y) => ({ x: (x + 0.5) * across, y: (y + 0.5) * down }));
}

/** Across the diagonal, then horizontally, then vertically. */
export function flipped(picture: Pixels, flips: string): Pixels {
  if (flips === "") return picture;
  const [d, h, v] = ["d", "h", "v"].map((flip) => flips.includes(flip));
  const [width, height] = d ? [picture.height, picture.width] : [picture.width, picture.height];
  return resampled(picture, width, height, (column, row) => {
    const [x, y] = [h ? width - 1 - column : column, v ? height - 1 - row : row];
    return d ? { x: y, y: x } : { x, y };
  });
}

/** Each channel is multiplied by its share. */
export function tinted(picture: Pixels, shares: readonly number[]): Pixels {
  if (shares.every((share) => share === 1)) return picture;
  return { ...picture, data: picture.data.map((value, i) => Math.round(value * (shares[i % 4] ?? 1))) };
}

export function withClearColour(picture: Pixels, [r, g, b]: readonly number[]): Pixels {
  const data = picture.data.slice();
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === r && data[at + 1] === g && data[at + 2] === b) data.fill(0, at, at + 4);
  }
  return { ...picture, data };
}

/** Lays one picture over another, which is changed. */
export function paint(under: Pixels, over: Pixels, left: number, top: number): void {
  for (let y = Math.max(0, top); y < Math.min(under.height, top + over.height); y++) {
    for (let x = Math.max(0, left); x < Math.min(under.width, left + over.width); x++) {
      const to = (y * under.width + x) * 4;
      const from = ((y - top) * over.width + x - left) * 4;
      const alpha = over.data[from + 3] ?? 0;
      if (alpha === 0) continue;
      const shown = ((under.data[to + 3] ?? 0) * (255 - alpha)) / 255;
      for (let c = 0; c < 3; c++) {
        const sum = (over.data[from + c] ?? 0) * alpha + (under.data[to + c] ?? 0) * shown;
        under.data[to + c] = Math.round(sum / (alpha + shown));
      }
      under.data[to + 3] = Math.round(alpha + shown);
    }
  }
}

/** What stands for a missing picture. */
export function chequer(width: number, height: number): Pixels {
  const squares = { width: 2, height: 1, data: Uint8Array.of(255, 0, 255, 255, 20, 18, 31, 255) };
  return resampled(squares, width, height, (x, y) => ({ x: ((x >> 3) + (y >> 3)) % 2, y: 0 }));
}
