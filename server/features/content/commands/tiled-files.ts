import { parse } from "node:path";
import { Refusal } from "../../../../shared/core/refusal.ts";
import { inFile } from "../../../../shared/scenes/siblings.ts";
import { importMap } from "../../../../shared/scenes/tiled/import-map.ts";
import { countsOf, readTiledMap } from "../../../../shared/scenes/tiled/read-map.ts";
import { Failure } from "../../../base/failure.ts";
import { readWhole } from "../../../base/terminal/files.ts";
import type { ConvertFlags, Inspector } from "../../../base/terminal/inspector.ts";
import { showProgress, warn } from "../../../base/terminal/output.ts";
import { sceneFolderFor, writeScene } from "./scene-folder.ts";
import { MOST_SOURCE_BYTES, siblingsOf } from "./siblings.ts";

/** Tiled writes its keys in order of the alphabet, so most come after the cells, and past a large file's head. */
const JSON_SIGNS = [
  /"(?:tiledversion|tilewidth|compressionlevel|nextobjectid|firstgid)"\s*:/,
  /"type"\s*:\s*"(?:tilelayer|objectgroup|imagelayer)"/,
  /"height"\s*:\s*\d+\s*,\s*(?:"infinite"\s*:\s*\w+\s*,\s*)?"layers"\s*:/,
];

export const tiledInspector: Inspector = {
  kind: "tiled",
  claims: ({ path, head, isFolder }) =>
    !isFolder &&
    (/\.(?:tmx|tmj|tsj)$/i.test(path) ||
      (head.trimStart().startsWith("<") && /<(?:map|tileset)\s/.test(head)) ||
      ((head.trimStart().startsWith("{") || /\.json$/i.test(path)) &&
        JSON_SIGNS.some((sign) => sign.test(head)))),
  async inspect(path) {
    const map = readTiledMap(await readWhole(path, MOST_SOURCE_BYTES));
    const report = { kind: "tiled", counts: countsOf(map), warnings: [], errors: [] };
    try {
      const { notes, warnings } = await importMap(map, "map", siblingsOf(path));
      return { ...report, notes, warnings };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Failure)) throw error;
      return { ...report, errors: [error.message] };
    }
  },
  convert: convertMap,
};

async function convertMap(from: string, to: string, { force }: ConvertFlags): Promise<void> {
  const folder = await sceneFolderFor(to, parse(from).name);
  const bytes = await readWhole(from, MOST_SOURCE_BYTES);
  showProgress("Drawing the map's tiles…");
  const scene = await inFile(from, () =>
    importMap(readTiledMap(bytes), folder.name, siblingsOf(from)),
  ).finally(() => showProgress(""));
  for (const warning of scene.warnings) warn(`${from}: ${warning}`);
  await writeScene(folder, scene, force);
}
