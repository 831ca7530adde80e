// Frames from the user's files: one PNG, a sheet with or without its JSON, a folder of frames, a GIF, or a model.
import type * as Y from "yjs";
import { decodeText } from "../../../core/decode-text.ts";
import { refusal } from "../../../core/refusal.ts";
import { remarkText } from "../../../scenes/files/lines.ts";
import { decodeSource } from "../../../scenes/files/decode-source.ts";
import { readAnimations } from "../../../scenes/files/animations-file.ts";
import { drawFacings, FACING_ANIMATIONS } from "../../../scenes/models/facings.ts";
import { readMaterials } from "../../../scenes/models/materials.ts";
import { readObj } from "../../../scenes/models/obj-file.ts";
import { foldCase } from "../../../scenes/names.ts";
import { type Pixels, pngSize, writePng } from "../../../scenes/png.ts";
import { areaOf, cutAtlas, looksLikeAtlas, readAtlas } from "../../../scenes/sheets/atlas.ts";
import { animationsTextOf, type FramedSprite } from "../../../scenes/sheets/framed-sprite.ts";
import { inFile, pathFrom } from "../../../scenes/siblings.ts";
import type { Files } from "../codec.ts";
import { cut } from "../pictures/marks.ts";
import { openPng, readPaintable } from "../pictures/picture.ts";
import { checkSize } from "../pictures/steps.ts";
import { animationsOf, appendAnimations, clearAnimations, deleteAnimation } from "./animations.ts";
import { ANIMATIONS } from "./codec.ts";
import {
  appendFrames,
  checkRoom,
  checkRoomFor,
  deleteFrame,
  framesOf,
  pictureOf,
  type Size,
} from "./frames.ts";
import { readGif } from "./read-gif.ts";

export const LARGEST_FACING = 512;

export interface Imported {
  /** `number` is what the animations call it. */
  frames: { number: number; pixels: Pixels; png: Uint8Array }[];
  animations: string;
  warnings: string[];
}

const inNumberOrder = new Intl.Collator("en", { numeric: true }).compare;
const baseName = (path: string): string => foldCase(path.split("/").at(-1) ?? "");

/** The paths with an extension, in number order. Hidden files, such as those that macOS adds, are left out. */
export function pathsEnding(files: Files, extension: string): string[] {
  const wanted = (name: string): boolean => name.endsWith(extension) && !name.startsWith(".");
  return [...files.keys()].filter((path) => wanted(baseName(path))).sort(inNumberOrder);
}

function fileCalled(files: Files, path: string): Uint8Array | null {
  return [...files].find(([each]) => baseName(each) === baseName(path))?.[1] ?? null;
}

/** Each PNG is a frame. Throws a `Refusal` that names the file at fault. */
export async function importFrames(files: Files): Promise<Imported> {
  const pngs = pathsEnding(files, ".png").map((path) => ({ path, png: files.get(path) as Uint8Array }));
  if (pngs.length === 0) throw refusal("bad-request", "There is no PNG, GIF or OBJ model among these files.");
  let area = 0;
  for (const { path, png } of pngs) {
    const { width, height } = await inFile(path, () => pngSize(png));
    await inFile(path, () => checkSize(width, height));
    area += width * height;
  }
  checkRoom(pngs.length, area);
  const isNumbered = pngs.every(({ path }) => /^\d{1,3}\.png$/.test(baseName(path)));
  const frames: Imported["frames"] = [];
  for (const [i, { path, png }] of pngs.entries()) {
    const number = isNumbered ? Number.parseInt(baseName(path), 10) : i;
    frames.push({ number, png, pixels: await inFile(path, () => readPaintable(png)) });
  }
  const animations = decodeSource(fileCalled(files, ANIMATIONS) ?? new Uint8Array());
  const { lines, errors } = readAnimations(animations);
  const lacking = lines.flatMap(({ declaration }, i) => {
    const absent = declaration?.frames.find((number) => !frames.some((frame) => frame.number === number));
    return absent === undefined
      ? []
      : { line: i + 1, message: `There is no frame ${absent}, so it is left out.` };
  });
  return {
    frames,
    animations,
    warnings: [...errors, ...lacking].map((each) => `${ANIMATIONS}, ${remarkText(each)}`),
  };
}

/** How a plain sheet is laid out: the size of a frame, the margin around them all, and the gaps between them. */
export interface Grid extends Size {
  margin?: number;
  gapAcross?: number;
  gapDown?: number;
}

/** Row by row. Clear cells at the end only fill up the last row, and are left out. */
export function importSheet(
  sheet: Pixels,
  { width, height, margin = 0, gapAcross = 0, gapDown = 0 }: Grid,
): Imported {
  if (![width, height, margin, gapAcross, gapDown].every(Number.isInteger))
    throw refusal("bad-request", "Frames, margins and gaps are whole numbers of pixels.");
  checkSize(width, height);
  if (margin + width > sheet.width || margin + height > sheet.height) {
    const what = margin > 0 ? "A frame and the margin" : "A frame";
    throw refusal(
      "bad-request",
      `${what} cannot be larger than the picture, which is ${sheet.width}×${sheet.height}.`,
    );
  }
  const [across, down] = [width + gapAcross, height + gapDown];
  const columns = Math.floor((sheet.width - margin + gapAcross) / across);
  const rows = Math.floor((sheet.height - margin + gapDown) / down);
  checkRoom(columns * rows, columns * rows * width * height);
  const cells = Array.from({ length: columns * rows }, (_, i) =>
    cut(sheet, {
      x: margin + (i % columns) * across,
      y: margin + Math.floor(i / columns) * down,
      w: width,
      h: height,
    }),
  );
  const last = cells.findLastIndex(({ data }) => data.some((byte, i) => i % 4 === 3 && byte > 0));
  // A sheet may end with its margin, or with one more gap.
  const right = Math.max(0, sheet.width - margin - columns * across - Math.max(0, margin - gapAcross));
  const bottom = Math.max(0, sheet.height - margin - rows * down - Math.max(0, margin - gapDown));
  return {
    frames: framesFrom(cells.slice(0, Math.max(0, last) + 1)),
    animations: "",
    warnings:
      right + bottom > 0 ? [`Left over: ${right} px on the right and ${bottom} px at the bottom.`] : [],
  };
}

export function isAtlas(files: Files, path: string): boolean {
  return looksLikeAtlas(decodeText(files.get(path) ?? new Uint8Array()));
}

/** The frames and animations that Aseprite's or TexturePacker's JSON describes. */
export function importAtlas(files: Files, path: string): Promise<Imported> {
  const [only, other] = pathsEnding(files, ".png");
  return inFile(path, async () => {
    const atlas = readAtlas(files.get(path) ?? new Uint8Array());
    for (const { size } of atlas.frames) checkSize(size.w, size.h);
    checkRoom(atlas.frames.length, areaOf(atlas.frames));
    // Whoever chooses one picture with one sheet's JSON means that picture, whatever it is called by now.
    const isPair =
      only !== undefined && other === undefined && new Set(atlas.frames.map(({ image }) => image)).size === 1;
    const sprite = await cutAtlas(atlas, baseName(path), async (named) =>
      isPair ? (files.get(only) ?? null) : (files.get(pathFrom(path, named)) ?? fileCalled(files, named)),
    );
    return importedOf(sprite, atlas.warnings);
  });
}

export function importGif(files: Files, path: string): Promise<Imported> {
  return inFile(path, () => importedOf(readGif(files.get(path) ?? new Uint8Array()), []));
}

function importedOf(sprite: FramedSprite, warnings: string[]): Imported {
  return { frames: framesFrom(sprite.frames), animations: animationsTextOf(sprite), warnings };
}

/** Eight facings, coloured by the MTL files and textures that came with the model. */
export async function importModel(files: Files, path: string, side: number): Promise<Imported> {
  if (!Number.isInteger(side) || side < 1 || side > LARGEST_FACING) {
    throw refusal("bad-request", `A model's frames are from 1 to ${LARGEST_FACING} pixels across.`);
  }
  const model = readObj(files.get(path) ?? new Uint8Array());
  if (model.errors[0]) throw refusal("bad-request", `${path}, ${remarkText(model.errors[0])}`);
  const { materials, warnings } = await readMaterials(model, async (named) => fileCalled(files, named));
  const facings = await inFile(path, () => drawFacings(model, materials, side));
  return { frames: framesFrom(facings), animations: FACING_ANIMATIONS, warnings };
}

function framesFrom(pictures: Pixels[]): Imported["frames"] {
  return pictures.map((pixels, number) => ({ number, pixels, png: writePng(pixels) }));
}

/** After the sprite's own frames, or in their place. An animation replaces one of its name. Gives the new frames. */
export function addImported(doc: Y.Doc, { frames, animations }: Imported, replaces: boolean): string[] {
  if (!replaces)
    checkRoomFor(
      doc,
      frames.map(({ pixels }) => pixels),
    );
  const [oldFrames, oldAnimations] = [framesOf(doc), animationsOf(doc)];
  const ids = appendFrames(doc, frames.length);
  const byNumber: string[] = [];
  frames.forEach(({ number, png }, i) => {
    byNumber[number] ??= ids[i] as string;
    openPng(pictureOf(doc, ids[i] as string), png);
  });
  if (replaces) {
    for (const id of oldFrames) deleteFrame(doc, id);
    clearAnimations(doc);
  }
  const names = new Set(
    readAnimations(animations).lines.map((line) => foldCase(line.declaration?.name ?? "")),
  );
  for (const { line, name } of oldAnimations) if (names.has(foldCase(name))) deleteAnimation(doc, line);
  appendAnimations(doc, animations, byNumber);
  return ids;
}
