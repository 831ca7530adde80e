// A picture that several people paint at once. It is the list of what was done to it, not its pixels:
// Yjs gives everyone the list in one order, and an undo takes one stroke out from under later ones.
import type * as Y from "yjs";
import { type Pixels, pngSize, readPng, writePng } from "../../../scenes/png.ts";
import type { Box } from "../../../scenes/shapes.ts";
import type { Footing } from "../codec.ts";
import { isSame, type Mark } from "./marks.ts";
import { Replay, type Stage } from "./replay.ts";
import { checkSize, isCanvasStep, isFileStep, packStep, type Step, unpackStep } from "./steps.ts";

/** With no steps there is no picture. */
export type SharedPicture = Y.Array<Uint8Array>;

const replays = new WeakMap<SharedPicture, Replay>();
const written = new WeakMap<Pixels, Uint8Array>();

function stageOf(picture: SharedPicture): Stage {
  const replay = replays.get(picture) ?? new Replay();
  replays.set(picture, replay);
  return replay.after(picture.toArray());
}

function add(picture: SharedPicture, step: Step): void {
  picture.push([packStep(step)]);
}

export function watchPicture(picture: SharedPicture, name: string, { altered, used }: Footing): void {
  picture.observe(({ changes: { added, deleted } }) => {
    if (added.size > 0) used.add(name);
    if ([...added, ...deleted].some(({ content }) => content.getContent().some(isCanvasStep)))
      altered.add(name);
  });
}

/** The same object until the picture changes, and not to be written to. `null` with no picture, or with a fault. */
export function pixelsOf(picture: SharedPicture): Pixels | null {
  return stageOf(picture).pixels;
}

/** Why it cannot be painted: its file is damaged or too large. */
export function faultOf(picture: SharedPicture): string | null {
  return stageOf(picture).fault?.message ?? null;
}

/** The bytes that it was opened from, for as long as it has their pixels. */
export function pngOf(picture: SharedPicture): Uint8Array | null {
  // Saving a sprite does not unpack the frames that nobody has touched.
  const last = picture.length > 0 ? picture.get(picture.length - 1) : null;
  const step = isFileStep(last) ? unpackStep(last) : null;
  if (step?.kind === "file") return step.png;
  const { pixels, file } = stageOf(picture);
  if (!pixels || pixels === file?.pixels) return file?.png ?? null;
  const png =
    written.get(pixels) ?? (file?.pixels && isSame(pixels, file.pixels) ? file.png : writePng(pixels));
  written.set(pixels, png);
  return png;
}

/** Starts from a file of the workspace. One that cannot be painted is kept as it is: see `faultOf`. */
export function openPng(picture: SharedPicture, png: Uint8Array): void {
  add(picture, { kind: "file", png });
}

/** A PNG of the user's. Throws a `Refusal` if it cannot be painted. */
export function readPaintable(png: Uint8Array): Pixels {
  const { width, height } = pngSize(png);
  checkSize(width, height);
  return readPng(png);
}

/** The mark is placed from the picture's corner. */
export function paint(picture: SharedPicture, mark: Mark): void {
  const { x, y } = stageOf(picture);
  add(picture, { kind: "mark", mark: { ...mark, x: mark.x + x, y: mark.y + y } });
}

/** Cuts or widens it to a box, placed from its corner; with no picture, makes a clear one. May throw a `Refusal`. */
export function crop(picture: SharedPicture, box: Box): void {
  checkSize(box.w, box.h);
  const { x, y, fault } = stageOf(picture);
  if (fault) throw fault;
  add(picture, { kind: "crop", box: { ...box, x: box.x + x, y: box.y + y } });
}

export function shift(picture: SharedPicture, x: number, y: number): void {
  add(picture, { kind: "shift", x, y });
}

export function flip(picture: SharedPicture, isUpsideDown: boolean): void {
  add(picture, { kind: "flip", isUpsideDown });
}
