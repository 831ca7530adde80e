// Patterns and finishes that the Commons' drawings share.
import type { Pixmap } from "../pixmap.ts";
import { Canvas, chance, recoloured } from "../quest/brush.ts";

export const TURN = Math.PI * 2;

const ease = (t: number): number => t * t * (3 - 2 * t);

/** Smooth hills from 0 to 1, about `size` pixels across. */
export function noise(x: number, y: number, size: number, salt = 0): number {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const [across, down] = [ease(x / size - column), ease(y / size - row)];
  const along = (r: number): number =>
    chance(column, r, salt) * (1 - across) + chance(column + 1, r, salt) * across;
  return along(row) * (1 - down) + along(row + 1) * down;
}

/** The shade at a place from 0 to the number of shades. `blend` is how much of each is dithered into the next. */
export function tone(shades: string, place: number, x = 0, y = 0, blend = 0): string {
  const shift = ((x + y) % 2 ? 0.5 : -0.5) * blend;
  return shades.charAt(Math.max(0, Math.min(shades.length - 1, Math.floor(place + shift))));
}

interface Stone {
  /** A fraction of its own. */
  luck: number;
  /** How far the pixel is from the nearest joint, in stones. */
  inset: number;
  /** Below 0 on the side that faces the light. */
  facing: number;
}

/** The stone that a pixel lies on, in a wall or pavement of uneven stones. */
export function stoneAt(x: number, y: number, width: number, height: number): Stone {
  let [nearest, second, luck, facing] = [9, 9, 0, 0];
  for (let i = 0; i < 9; i++) {
    const [column, row] = [
      Math.floor(x / width) + (i % 3) - 1,
      Math.floor(y / height) + Math.floor(i / 3) - 1,
    ];
    const u = x / width - column - 0.1 - chance(column, row, 1) * 0.8;
    const v = y / height - row - 0.1 - chance(column, row, 2) * 0.8;
    const far = Math.hypot(u, v);
    second = Math.min(second, Math.max(far, nearest));
    if (far < nearest) [nearest, luck, facing] = [far, chance(column, row, 3), u * 0.7 + v];
  }
  return { luck, inset: second - nearest, facing };
}

/** About how many pixels a point is outside an ellipse; below 0 inside it. */
export function outside(x: number, y: number, cx: number, cy: number, rx: number, ry: number): number {
  const [u, v] = [(x - cx) / rx, (y - cy) / ry];
  const far = Math.hypot(u, v);
  return far === 0 ? -Math.min(rx, ry) : ((far - 1) * far) / Math.hypot(u / rx, v / ry);
}

/** How far a point is from a line through x, y pairs. */
export function offPath(x: number, y: number, path: number[]): number {
  let least = Infinity;
  for (let i = 0; i + 3 < path.length; i += 2) {
    const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = path.slice(i, i + 4);
    const [dx, dy] = [x1 - x0, y1 - y0];
    const share = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)));
    least = Math.min(least, Math.hypot(x - x0 - dx * share, y - y0 - dy * share));
  }
  return least;
}

/** Calls `visit` with each x, y pair. */
export function each(places: number[], visit: (x: number, y: number, i: number) => unknown): void {
  for (let i = 0; i < places.length; i += 2) visit(places[i] ?? 0, places[i + 1] ?? 0, i / 2);
}

/** Fills a box, asking for each letter by its place in the box. */
export function weave(
  view: Canvas,
  left: number,
  top: number,
  width: number,
  height: number,
  letter: (x: number, y: number) => string | false | undefined,
): void {
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) view.dot(letter(x, y) || ".", left + x, top + y);
}

/** Strews small drawings over the places that `fits` allows. */
export function scatter(
  view: Canvas,
  details: string[],
  count: number,
  fits: (x: number, y: number) => boolean,
): void {
  for (let i = 0; i < count; i++) {
    const [x, y] = [
      Math.floor(chance(i, count, 1) * view.width),
      Math.floor(chance(i, count, 2) * view.height),
    ];
    if (fits(x, y)) view.put(details[i % details.length] ?? "", x, y);
  }
}

/** Takes the picture one shade darker wherever `isShaded` says. */
export function darken(view: Canvas, isShaded: (x: number, y: number) => boolean): void {
  const dark = recoloured(view, "lLGMPeatcBwfmsybro", "GMMPnttcBnfmsdbNWc");
  for (let y = 0; y < view.height; y++)
    for (let x = 0; x < view.width; x++) if (isShaded(x, y)) view.set(x, y, dark.get(x, y));
}

/** Stands a sprite in a map, without its shadow: a map has nothing behind it to show through. */
export function bake(view: Canvas, sprite: Pixmap, x: number, y: number): void {
  const [left, top] = [Math.round(x - sprite.width / 2), Math.round(y - sprite.height)];
  for (let v = 0; v < sprite.height; v++) {
    for (let u = 0; u < sprite.width; u++) {
      const paint = sprite.get(u, v);
      if (paint && paint !== "shadow") view.set(left + u, top + v, paint);
    }
  }
}

/** An outlined thing, over a shadow `reach` pixels to either side of the middle of its foot. */
export function thing(width: number, height: number, reach: number, draw: (view: Canvas) => unknown): Canvas {
  const view = new Canvas(width, height);
  const depth = Math.min(6, 1.5 + reach / 5);
  if (reach > 0) view.ball("_", width / 2, height - depth, reach, depth);
  return view.layer(draw);
}

export const frames = (count: number, draw: (i: number) => Pixmap): Pixmap[] =>
  Array.from({ length: count }, (_, i) => draw(i));

// prettier-ignore
const LETTERS: Record<string, string> = {
  A: ".#. #.# ### #.# #.#", E: "### #.. ##. #.. ###", I: "### .#. .#. .#. ###", L: "#.. #.. #.. #.. ###",
  M: "#...# ##.## #.#.# #...# #...#",
  N: "#..# ##.# #.## #..# #..#", Q: ".##. #..# #..# #.#. .#.#", R: "##. #.# ##. #.# #.#", S: ".## #.. .#. ..# ##.",
  T: "### .#. .#. .#. .#.", U: "#.# #.# #.# #.# ###", V: "#.# #.# #.# #.# .#.",
};

export function write(view: Canvas, word: string, letter: string, left: number, top: number): void {
  let x = left;
  for (const character of word) {
    const rows = LETTERS[character] ?? "";
    view.put(rows.replaceAll("#", letter), x, top);
    x += rows.indexOf(" ") + 1;
  }
}
