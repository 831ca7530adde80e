// A sheet of three frames, with the JSON that Aseprite and TexturePacker would write for it.
import { blank, writePng } from "../../shared/scenes/png.ts";

export const COLOURS = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];

/** A red, a green and a blue frame of 8×8, with a margin and gaps of one pixel. */
export function threeFrames() {
  const sheet = blank(28, 10);
  for (const [i, colour] of COLOURS.entries())
    for (let at = 0; at < 64; at++) sheet.data.set(colour, ((1 + (at >> 3)) * 28 + 1 + i * 9 + (at % 8)) * 4);
  return writePng(sheet);
}

/** The one colour of a picture of 8×8, or nothing if it has another size or several. */
export function colourOf({ width, height, data }) {
  const isPlain = width === 8 && height === 8 && data.every((byte, i) => byte === data[i % 4]);
  return isPlain ? [...data.subarray(0, 4)] : undefined;
}

export function sheetJson({
  isArray,
  names = ["slime 0", "slime 1", "slime 2"],
  durations = [],
  meta,
  ...others
} = {}) {
  const frames = names.map((filename, i) => ({
    filename,
    frame: { x: 1 + (i % 3) * 9, y: 1, w: 8, h: 8 },
    rotated: false,
    trimmed: false,
    spriteSourceSize: { x: 0, y: 0, w: 8, h: 8 },
    sourceSize: { w: 8, h: 8 },
    duration: durations[i],
  }));
  const byName = Object.fromEntries(frames.map(({ filename, ...frame }) => [filename, frame]));
  return JSON.stringify(
    { frames: isArray ? frames : byName, ...others, meta: { image: "slime.png", ...meta } },
    null,
    1,
  );
}

export const ASEPRITE = {
  durations: [100, 100, 100],
  meta: { frameTags: [{ name: "Walk", from: 0, to: 2, direction: "forward" }], layers: [{ name: "Body" }] },
};
