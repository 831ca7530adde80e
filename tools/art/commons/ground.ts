// Grass, earth and water, as the outdoor maps paint them.
import { type Canvas, chance } from "../quest/brush.ts";
import { each, noise, tone } from "./texture.ts";

/** From -1 to 1, to roughen an edge. */
export const ragged = (x: number, y: number): number =>
  noise(x, y, 9, 4) * 1.4 + chance(x >> 1, y >> 1) * 0.6 - 1;

/** Patches of three shades, lightest first, that meet in blades. */
export function turf(shades: string, x: number, y: number, darker = 0): string {
  const blade = y + chance(x, y >> 2) * 4;
  return tone(shades, 0.25 + noise(x, blade * 1.6, 44) * 1.3 + noise(x, blade * 1.4, 11, 1) * 0.55 + darker);
}

/** Trodden earth, `inset` pixels in from the grass. */
export function earth(
  [light = "", body = "", dark = ""]: string,
  x: number,
  y: number,
  inset: number,
): string {
  if (inset < 1) return chance(x, y) < 0.6 ? dark : body;
  if (chance(x >> 1, y, 5) < 0.02) return dark;
  return noise(x, y * 2.2, 9, 2) * Math.min(1, inset / 6) > 0.66 && (x + y) % 2 === 0 ? light : body;
}

/** Beds of flowers around each x, y pair, wherever `fits` allows. */
export function flowerBeds(
  view: Canvas,
  petals: string,
  places: number[],
  fits: (x: number, y: number) => boolean,
): void {
  each(places, (cx, cy, bed) => {
    const flower = ".#. #g# .#. .M.".replaceAll("#", petals.charAt(bed % petals.length));
    for (let i = 0; i < 12; i++) {
      const x = cx + (chance(i, cx) + chance(i, cy) - 1) * 28;
      const y = cy + (chance(cx, i) + chance(cy, i) - 1) * 16;
      if (fits(x, y)) view.put(i % 2 ? flower : `${petals.charAt(bed % petals.length)} M`, x, y);
    }
  });
}

export function lilyPads(view: Canvas, places: number[]): void {
  each(places, (x, y, i) => {
    view.put("..LLLL.. .LlLLLGG LLLLG... .GGGGGM. ..PPPP..", x, y);
    if (i % 2 === 0) view.put("p.w.p .pgp. ..p..", x + 1, y - 1);
  });
}
