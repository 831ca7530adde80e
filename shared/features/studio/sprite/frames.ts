// A sprite's image set. Each frame has an id for life, and gets its number only from its place among the others.
import * as Y from "yjs";
import { refusal } from "../../../core/refusal.ts";
import { MOST_FRAMES } from "../../../scenes/files/animations-file.ts";
import type { Footing } from "../codec.ts";
import { crop, openPng, pixelsOf, pngOf, type SharedPicture, watchPicture } from "../pictures/picture.ts";
import { checkSize } from "../pictures/steps.ts";

const LARGEST_SQUARE = 4096;
export const USUAL_SIDE = 16;

export interface Size {
  width: number;
  height: number;
}

const placesOf = (doc: Y.Doc): Y.Map<number> => doc.getMap("frame places");
/** Apart from the places, so that a frame which one person moves while another deletes it stays deleted. */
const goneOf = (doc: Y.Doc): Y.Map<boolean> => doc.getMap("frames gone");

/** Any editor can put anything in the map, and what has no number for a place is no frame. */
const placed = (doc: Y.Doc): [id: string, place: number][] =>
  [...placesOf(doc)].filter(([, place]) => Number.isFinite(place));

/** It has no steps where the frame's file is missing. */
export function pictureOf(doc: Y.Doc, id: string): SharedPicture {
  return doc.getArray(`frame ${id}`);
}

/** In order. When crossing edits have deleted them all, the first stays. */
export function framesOf(doc: Y.Doc): string[] {
  const all = placed(doc)
    .sort(([a, here], [b, there]) => here - there || (a < b ? -1 : 1))
    .map(([id]) => id);
  const left = all.filter((id) => !goneOf(doc).has(id));
  return left.length > 0 ? left : all.slice(0, 1);
}

/** A frame's name in the footing is its id. */
export function watchFrames(doc: Y.Doc, footing: Footing): void {
  const watched = new Set<string>();
  const watch = (id: string): void => {
    if (!watched.has(id)) watchPicture(pictureOf(doc, id), id, footing);
    watched.add(id);
  };
  for (const [id] of placed(doc)) watch(id);
  placesOf(doc).observe(({ keys }) => {
    for (const [id, { action }] of keys) {
      watch(id);
      if (action === "add") footing.made.add(id);
    }
  });
  goneOf(doc).observe(({ keys }) => {
    for (const [id, { action }] of keys) if (action === "delete") footing.made.add(id);
  });
}

/** Of one frame, or else of the first that has a picture. */
export function sizeOf(doc: Y.Doc, id?: string): Size {
  for (const each of id === undefined ? framesOf(doc) : [id, ...framesOf(doc)]) {
    const pixels = pixelsOf(pictureOf(doc, each));
    if (pixels) return { width: pixels.width, height: pixels.height };
  }
  return { width: USUAL_SIDE, height: USUAL_SIDE };
}

/** Throws a `Refusal` for more frames or pixels than a sprite can have. */
export function checkRoom(frames: number, pixels: number): void {
  if (frames > MOST_FRAMES) {
    throw refusal("too-large", `A sprite can have at most ${MOST_FRAMES} frames, and this makes ${frames}.`);
  }
  if (pixels > LARGEST_SQUARE * LARGEST_SQUARE) {
    throw refusal(
      "too-large",
      `A sprite's frames together can have as many pixels as ${LARGEST_SQUARE}×${LARGEST_SQUARE}, and no more.`,
    );
  }
}

export function checkRoomFor(doc: Y.Doc, added: Size[]): void {
  const sizes = [...framesOf(doc).map((id) => pixelsOf(pictureOf(doc, id))), ...added];
  const pixels = sizes.reduce((sum, size) => sum + (size ? size.width * size.height : 0), 0);
  checkRoom(sizes.length, pixels);
}

/** Frames with no pictures yet, at the end. */
export function appendFrames(doc: Y.Doc, count: number): string[] {
  const last = Math.max(-1, ...placed(doc).map(([, place]) => place));
  keepLast(doc);
  return Array.from({ length: count }, (_, i) => {
    const id = `${doc.clientID.toString(36)}-${Y.getState(doc.store, doc.clientID)}`;
    placesOf(doc).set(id, last + 1 + i);
    return id;
  });
}

/** A clear frame, or a copy, after the given one. */
export function addFrame(doc: Y.Doc, after: string, isCopy: boolean): string {
  const size = sizeOf(doc, after);
  checkRoomFor(doc, [size]);
  const [id = ""] = appendFrames(doc, 1);
  moveFrame(doc, id, framesOf(doc).indexOf(after) + 1);
  const png = isCopy ? pngOf(pictureOf(doc, after)) : null;
  if (png) openPng(pictureOf(doc, id), png);
  else crop(pictureOf(doc, id), { x: 0, y: 0, w: size.width, h: size.height });
  return id;
}

/** Gives the frame another number. */
export function moveFrame(doc: Y.Doc, id: string, to: number): void {
  const [places, frames] = [placesOf(doc), framesOf(doc)];
  if (!frames.includes(id) || frames[to] === id || to < 0 || to >= frames.length) return;
  const others = frames.filter((each) => each !== id);
  const [before, after] = [others[to - 1], others[to]].map((each) => places.get(each ?? ""));
  const [low, high] = [before ?? (after ?? 0) - 2, after ?? (before ?? 0) + 2];
  const place = (low + high) / 2;
  // Two people can give out one place, and then there is none between.
  if (low < place && place < high) places.set(id, place);
  else others.toSpliced(to, 0, id).forEach((each, i) => places.set(each, i));
}

/** Its picture and the animations' references stay in the document, unseen, for an undo. */
export function deleteFrame(doc: Y.Doc, id: string): void {
  if (framesOf(doc).length > 1) goneOf(doc).set(id, true);
}

/** The frame that stayed although it was deleted must not go when it gets company. */
function keepLast(doc: Y.Doc): void {
  const [first] = framesOf(doc);
  if (first !== undefined) goneOf(doc).delete(first);
}

/** Cuts or widens every frame. The anchor is the part that stays put: 0, 0.5 or 1 of the way across and down. */
export function resizeFrames(doc: Y.Doc, { width, height }: Size, anchor: { x: number; y: number }): void {
  const pictures = framesOf(doc).map((id) => pictureOf(doc, id));
  checkSize(width, height);
  checkRoom(pictures.length, pictures.length * width * height);
  for (const picture of pictures) {
    const old = pixelsOf(picture);
    if (!old || (old.width === width && old.height === height)) continue;
    const [x, y] = [(old.width - width) * anchor.x, (old.height - height) * anchor.y];
    crop(picture, { x: Math.trunc(x), y: Math.trunc(y), w: width, h: height });
  }
}
