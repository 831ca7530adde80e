import { refusal } from "../../core/refusal.ts";
import { decodeText } from "../../core/decode-text.ts";
import { excerpt } from "../../core/text.ts";
import { newSceneText } from "../../scenes/files/scene-file.ts";
import { foldCase } from "../../scenes/names.ts";
import { inFile, pathFrom } from "../../scenes/siblings.ts";
import { type ImportedScene, importMap } from "../../scenes/tiled/import-map.ts";
import { readTiledMap } from "../../scenes/tiled/read-map.ts";
import { walkerAt } from "../../scenes/walker.ts";

export interface GivenFile {
  /** A browser gives only the names of files that are dropped, and paths for those of a folder. */
  path: string;
  read(): Promise<Uint8Array>;
}

const nameOf = (path: string): string => foldCase(path.slice(path.lastIndexOf("/") + 1));

/** It has a player, so that it can be walked in at once. */
export function emptyScene(width: number, height: number): string {
  const middle = { x: Math.round(width / 2), y: Math.round(height / 2) };
  return newSceneText(width, height, [{ kind: "depthSort", layer: 1 }, ...walkerAt(middle)]);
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
