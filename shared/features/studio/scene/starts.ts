import { refusal } from "../../../core/refusal.ts";
import { decodeText } from "../../../core/decode-text.ts";
import { excerpt } from "../../../core/text.ts";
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

/** The one map among the files. What it names is found by its path, or else by its name alone. */
export async function importDropped(files: readonly GivenFile[], name: string): Promise<ImportedScene> {
  const maps: GivenFile[] = [];
  for (const file of files) if (await isMap(file)) maps.push(file);
  const [map, other] = maps;
  if (!map) throw refusal("bad-request", "None of these files is a Tiled map: a .tmx, a .tmj or a .json.");
  if (other) {
    const names = [map, other].map(({ path }) => `"${excerpt(path)}"`).join(" and ");
    throw refusal("bad-request", `Both ${names} are maps. Choose one, with the files that it needs.`);
  }
  const sibling = async (named: string): Promise<Uint8Array | null> => {
    const path = foldCase(pathFrom(map.path, named));
    const file =
      files.find((each) => foldCase(each.path) === path) ??
      files.find((each) => nameOf(each.path) === nameOf(path));
    return file ? file.read() : null;
  };
  return inFile(map.path, async () => importMap(readTiledMap(await map.read()), name, sibling));
}

/** Older versions of Tiled call both maps and tilesets `.json`. */
async function isMap(file: GivenFile): Promise<boolean> {
  if (!/\.json$/i.test(file.path)) return /\.tm[xj]$/i.test(file.path);
  return /"tilesets"\s*:/.test(decodeText(await file.read()));
}
