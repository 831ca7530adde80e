import { refusal } from "../../../core/refusal.ts";
import { decodeText } from "../../../core/decode-text.ts";
import { newSceneText } from "../../../scenes/files/scene-file.ts";
import { foldCase } from "../../../scenes/names.ts";
import { blank, writePng } from "../../../scenes/png.ts";
import { inFile, pathFrom } from "../../../scenes/siblings.ts";
import { type ImportedScene, importMap } from "../../../scenes/tiled/import-map.ts";
import { readTiledMap } from "../../../scenes/tiled/read-map.ts";
import { walkerAt } from "../../../scenes/walker.ts";
import type { Files } from "../codec.ts";
import { CONFIG, MAP } from "./codec.ts";

const LARGEST_GROUND = 2048;

export interface GivenFile {
  /** A browser gives only the names of files that are dropped, and paths for those of a folder. */
  path: string;
  read(): Promise<Uint8Array>;
}

const nameOf = (path: string): string => foldCase(path.slice(path.lastIndexOf("/") + 1));

export function filesOf(text: string): Files {
  return new Map([[CONFIG, new TextEncoder().encode(text)]]);
}

/** It has a player, so that it can be walked in at once, and unless it is very large a ground that light can fall on. */
export function emptyScene(
  width: number,
  height: number,
  { r, g, b }: Record<"r" | "g" | "b", number>,
): Files {
  const middle = { x: Math.round(width / 2), y: Math.round(height / 2) };
  const files = filesOf(newSceneText(width, height, [{ kind: "depthSort", layer: 1 }, ...walkerAt(middle)]));
  if (Math.max(width, height) > LARGEST_GROUND) return files;
  const ground = blank(Math.ceil(width), Math.ceil(height));
  const colour = [r, g, b, 255];
  return files.set(MAP, writePng({ ...ground, data: ground.data.map((_, i) => colour[i % 4] ?? 0) }));
}

/** In the order of their paths. Throws a `Refusal` if there is none. */
export async function mapsAmong(files: readonly GivenFile[]): Promise<GivenFile[]> {
  const maps: GivenFile[] = [];
  for (const file of files) if (await isMap(file)) maps.push(file);
  if (maps.length > 0) return maps.sort((a, b) => (a.path < b.path ? -1 : 1));
  throw refusal("bad-request", "None of these files is a Tiled map: a .tmx, a .tmj or a .json.");
}

/** What the map names is found among the files by its path, or else by its name alone. */
export async function importDropped(
  map: GivenFile,
  files: readonly GivenFile[],
  name: string,
): Promise<ImportedScene> {
  const sibling = async (named: string): Promise<Uint8Array | null> => {
    const path = foldCase(pathFrom(map.path, named));
    const file =
      files.find((each) => foldCase(each.path) === path) ??
      files.find((each) => nameOf(each.path) === nameOf(path));
    return file ? file.read() : null;
  };
  return inFile(map.path, async () => importMap(readTiledMap(await map.read()), name, sibling));
}

/** A map's pictures, by their paths in the tree. */
export function picturesOf({ sprites, animatedSprites }: ImportedScene): Files {
  const files: Files = new Map([...sprites].map(([sprite, png]) => [`Sprites/${sprite}.png`, png]));
  for (const [sprite, own] of animatedSprites)
    for (const [file, bytes] of own) files.set(`AnimatedSprites/${sprite}/${file}`, bytes);
  return files;
}

/** Older versions of Tiled call both maps and tilesets `.json`. */
async function isMap(file: GivenFile): Promise<boolean> {
  if (nameOf(file.path).startsWith(".")) return false;
  if (!/\.json$/i.test(file.path)) return /\.tm[xj]$/i.test(file.path);
  return /"tilesets"\s*:/.test(decodeText(await file.read()));
}
