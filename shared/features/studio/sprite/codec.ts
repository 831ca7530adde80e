// A sprite's files: `still.png`, or `0.png` onwards and `animations.txt`.
import type * as Y from "yjs";
import { Refusal } from "../../../core/refusal.ts";
import { MOST_FRAMES, readAnimations } from "../../../scenes/files/animations-file.ts";
import { declarationsOf } from "../../../scenes/files/lines.ts";
import { decodeSource } from "../../../scenes/files/decode-source.ts";
import { pngSize } from "../../../scenes/png.ts";
import { type Codec, type Files, sameBytes } from "../codec.ts";
import { bytesFromLines, linesFromBytes, splitLines } from "../line-bytes.ts";
import { openPng, pngOf, type SharedPicture } from "../pictures/picture.ts";
import {
  animationsOf,
  animationsText,
  appendAnimations,
  clearAnimations,
  watchAnimations,
} from "./animations.ts";
import { appendFrames, checkRoom, deleteFrame, framesOf, pictureOf, watchFrames } from "./frames.ts";

export const STILL = "still.png";
export const ANIMATIONS = "animations.txt";

/** What its files were when they were read. */
const foundIn = (doc: Y.Doc): Y.Map<boolean> => doc.getMap("found");

function frameNumber(path: string): number | null {
  const number = Number(/^(\d+)\.png$/i.exec(path)?.[1]);
  return number < MOST_FRAMES ? number : null;
}

/** The files of the frames by number, however they are spelt: `7.png`, `07.PNG`. */
function framePaths(files: Files): Map<number, string> {
  const paths = new Map<number, string>();
  for (const path of [...files.keys()].sort()) {
    const number = frameNumber(path);
    if (number !== null) paths.set(number, path);
  }
  return paths;
}

/** A second frame counts too, since a still sprite's one file has no room for it. */
export function isAnimated(doc: Y.Doc): boolean {
  return foundIn(doc).get("folder") === true || framesOf(doc).length > 1 || animationsOf(doc).length > 0;
}

export const spriteCodec: Codec = {
  read(doc, files) {
    const paths = framePaths(files);
    const text = decodeSource(files.get(ANIMATIONS) ?? new Uint8Array());
    const isFolder = paths.size > 0 || files.has(ANIMATIONS);
    // A frame that only an animation names gets a place too, so that the reference keeps its number.
    const named = declarationsOf(readAnimations(text)).flatMap(({ frames }) => frames);
    const count = 1 + [...paths.keys(), ...named].reduce((most, number) => Math.max(most, number), 0);
    const pngs = Array.from({ length: count }, (_, i) => files.get(isFolder ? (paths.get(i) ?? "") : STILL));
    if (count > 1)
      checkRoom(
        count,
        pngs.reduce((sum, png) => sum + areaOf(png), 0),
      );

    const found = { folder: isFolder, text: files.has(ANIMATIONS), namesake: isFolder && files.has(STILL) };
    for (const [key, value] of Object.entries(found)) {
      if (foundIn(doc).get(key) !== value) foundIn(doc).set(key, value);
    }
    for (const id of framesOf(doc).slice(count)) deleteFrame(doc, id);
    appendFrames(doc, count - framesOf(doc).length);
    const ids = framesOf(doc);
    ids.forEach((id, i) => readFrame(pictureOf(doc, id), pngs[i]));
    if (animationsText(doc) === text && animationsOf(doc).every(({ frames }) => frames.length > 0)) return;
    clearAnimations(doc);
    appendAnimations(doc, text, ids);
  },

  write(doc, before) {
    const found = foundIn(doc);
    // A still sprite with the name of an animated one is another sprite, and stays as it is.
    const isOurs = (path: string): boolean =>
      frameNumber(path) !== null || path === ANIMATIONS || (path === STILL && !found.get("namesake"));
    const files: Files = new Map([...before].filter(([path]) => !isOurs(path)));
    const [isFolder, paths] = [isAnimated(doc), framePaths(before)];
    framesOf(doc).forEach((id, i) => {
      const [path, png] = [isFolder ? (paths.get(i) ?? `${i}.png`) : STILL, pngOf(pictureOf(doc, id))];
      const old = before.get(path);
      if (png) files.set(path, old && sameBytes(old, png) ? old : png);
    });
    const [text, old] = [animationsText(doc), before.get(ANIMATIONS)];
    if (isFolder && (text !== "" || found.get("text") || !found.get("folder"))) {
      files.set(ANIMATIONS, old && decodeSource(old) === text ? old : encodedLike(text, old));
    }
    return files;
  },

  watch(doc, footing) {
    watchFrames(doc, footing);
    watchAnimations(doc, footing);
  },
};

/** Lines that are as they were keep their bytes, whatever code page their comments are in. */
function encodedLike(text: string, old: Uint8Array = new Uint8Array()): Uint8Array {
  const known = new Map(linesFromBytes(old).map((line) => [line.text, line.bytes]));
  return bytesFromLines(
    splitLines(text).map((line) => ({ ...line, bytes: known.get(line.text) })),
    old,
  );
}

function readFrame(picture: SharedPicture, png: Uint8Array | undefined): void {
  const old = pngOf(picture);
  if (sameBytes(old ?? undefined, png)) return;
  picture.delete(0, picture.length);
  if (png) openPng(picture, png);
}

/** A damaged frame is never unpacked, and takes no room. */
function areaOf(png: Uint8Array | undefined): number {
  try {
    const { width, height } = png ? pngSize(png) : { width: 0, height: 0 };
    return width * height;
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
}
