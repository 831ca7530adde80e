// The JSON that Aseprite and TexturePacker write beside a sheet, to say where its frames are.
import { decodeText } from "../../core/decode-text.ts";
import { excerpt } from "../../core/text.ts";
import { LARGEST_PICTURE } from "../assets.ts";
import { readJson } from "../documents/json.ts";
import { Part } from "../documents/part.ts";
import { type Animation, MOST_FRAMES } from "../files/animations-file.ts";
import { FRAME_MS } from "../frames.ts";
import { resampled } from "../pixels.ts";
import { type Pixels, readPng } from "../png.ts";
import type { Box, Point } from "../shapes.ts";
import { inFile, pathFrom, type ReadSibling, refusalAt } from "../siblings.ts";
import { animationsOf, type NamedFrame, partsOfName } from "./atlas-animations.ts";
import type { FramedSprite } from "./framed-sprite.ts";

/** In all the frames together, and in all the sheets. */
const MOST_PIXELS = 134_217_728;

/** Outside any picture, and so clear. */
const TRIMMED = { x: -1, y: -1 };

export interface AtlasFrame extends NamedFrame {
  line: number;
  /** The picture that it is in. It is empty if the file names none. */
  image: string;
  /** Its corner in the sheet, and its size once it is upright. */
  cut: Box;
  /** It lies in the sheet turned a quarter clockwise. */
  isTurned: boolean;
  /** The whole frame, before its clear edges were trimmed, and where the cut goes in it. */
  size: { w: number; h: number };
  at: Point;
}

export interface Atlas {
  frames: AtlasFrame[];
  animations: Animation[];
  warnings: string[];
}

/** From the start of a file. */
export function looksLikeAtlas(head: string): boolean {
  const hasFrames = /"frames"\s*:\s*[[{]/.test(head);
  return hasFrames && /"frame"\s*:\s*\{|"app"\s*:\s*"[^"]*(?:aseprite|texturepacker)/i.test(head);
}

/** Throws a `Refusal` that names the line. */
export function readAtlas(bytes: Uint8Array): Atlas {
  const root = readJson(decodeText(bytes).replace(/\r\n?/g, "\n"));
  // TexturePacker's form for Phaser lists several sheets.
  const sheets = root.get("textures") === null ? [root] : root.parts("textures");
  const frames = sheets.flatMap((sheet) => {
    const image = sheet.text("image") || (root.part("meta")?.text("image") ?? "");
    return listedIn(sheet).map(([name, frame]) => readFrame(name, frame, image.trim()));
  });
  if (frames.length === 0) throw root.fault("frames", "The sheet has no frames.");
  if (frames.length > MOST_FRAMES)
    throw root.fault(
      "frames",
      `A sprite can have at most ${MOST_FRAMES} frames, and this has ${frames.length}.`,
    );
  if (areaOf(frames) > MOST_PIXELS)
    throw root.fault("frames", `The frames can have at most ${MOST_PIXELS} pixels in all.`);
  return { frames, ...animationsOf(root, frames) };
}

export const areaOf = (frames: AtlasFrame[]): number =>
  frames.reduce((sum, { size }) => sum + size.w * size.h, 0);

/** The hash form has the frames by name, and the array form in a list. */
function listedIn(sheet: Part): [name: string, frame: Part][] {
  const frames = sheet.get("frames");
  if (frames instanceof Part) return inOrder(frames.names).map((name) => [name, needed(frames, name)]);
  return sheet.parts("frames").map((frame) => [frame.text("filename"), frame]);
}

/** A program that rewrites JSON may sort its keys. Names that differ only by their numbers still tell the order. */
function inOrder(names: string[]): string[] {
  const parted = names.map((name) => ({ name, ...partsOfName(name) }));
  const areAlike = parted.every(({ stem }) => stem === parted[0]?.stem);
  return areAlike ? parted.sort((a, b) => a.place - b.place).map(({ name }) => name) : names;
}

function needed(owner: Part, name: string): Part {
  const part = owner.part(name);
  if (!part) throw owner.fault(name, `"${excerpt(name)}" is missing.`);
  return part;
}

function readFrame(name: string, frame: Part, image: string): AtlasFrame {
  const sizeOf = (part: Part, least: number): AtlasFrame["size"] => ({
    w: part.whole("w", undefined, least, LARGEST_PICTURE),
    h: part.whole("h", undefined, least, LARGEST_PICTURE),
  });
  const [place, whole, kept] = [
    needed(frame, "frame"),
    frame.part("sourceSize"),
    frame.part("spriteSourceSize"),
  ];
  return {
    name,
    line: frame.line,
    image,
    cut: { x: place.whole("x"), y: place.whole("y"), ...sizeOf(place, 0) },
    isTurned: frame.flag("rotated"),
    size: sizeOf(whole ?? place, 1),
    at: { x: Math.round(kept?.number("x", 0) ?? 0), y: Math.round(kept?.number("y", 0) ?? 0) },
    ms: frame.number("duration", FRAME_MS, 0) || FRAME_MS,
  };
}

/** Cuts the frames out. `fileName` is the JSON's: a PNG of that name stands in for a picture that is not found. */
export async function cutAtlas(
  { frames, animations }: Atlas,
  fileName: string,
  read: ReadSibling,
): Promise<FramedSprite> {
  const sheets = new Map<string, Pixels>();
  const isSingle = frames.every(({ image }) => image === frames[0]?.image);
  const namesake = fileName.replace(/(?:\.json)?$/i, ".png");
  let pixels = 0;
  for (const { image, line } of frames) {
    if (sheets.has(image)) continue;
    const path = image === "" ? namesake : pathFrom("", image);
    const bytes = (await read(path)) ?? (isSingle ? await read(namesake) : null);
    if (!bytes)
      throw refusalAt(line, `The picture ${excerpt(path, 200)} is missing. It must come with its JSON.`);
    const sheet = await inFile(excerpt(path, 200), () => readPng(bytes));
    if ((pixels += sheet.width * sheet.height) > MOST_PIXELS)
      throw refusalAt(line, `The sheets can have at most ${MOST_PIXELS} pixels in all.`);
    sheets.set(image, sheet);
  }
  return { frames: frames.map((frame) => cutFrame(frame, sheets.get(frame.image) as Pixels)), animations };
}

function cutFrame({ name, line, cut, isTurned, size, at }: AtlasFrame, sheet: Pixels): Pixels {
  const [across, down] = isTurned ? [cut.h, cut.w] : [cut.w, cut.h];
  if (cut.x + across > sheet.width || cut.y + down > sheet.height) {
    const picture = `the picture, which is ${sheet.width}×${sheet.height}`;
    throw refusalAt(line, `The frame "${excerpt(name)}" reaches outside ${picture}.`);
  }
  return resampled(sheet, size.w, size.h, (column, row) => {
    const [x, y] = [column - at.x, row - at.y];
    if (x < 0 || y < 0 || x >= cut.w || y >= cut.h) return TRIMMED;
    return isTurned ? { x: cut.x + cut.h - 1 - y, y: cut.y + x } : { x: cut.x + x, y: cut.y + y };
  });
}
