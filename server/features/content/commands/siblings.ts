import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { foldCase } from "../../../../shared/scenes/names.ts";
import type { ReadSibling } from "../../../../shared/scenes/siblings.ts";
import { readWhole } from "../../../base/terminal/files.ts";

export const MOST_SOURCE_BYTES = 100 * 1024 * 1024;

/** Reads the files that a map or a model names. One made on Windows may have their letter case wrong. */
export function siblingsOf(path: string): ReadSibling {
  return async (named) => {
    const found = await inAnyCase(resolve(dirname(path), named));
    const isFile = found !== null && (await stat(found).catch(() => null))?.isFile();
    return isFile ? readWhole(found, MOST_SOURCE_BYTES) : null;
  };
}

async function inAnyCase(path: string): Promise<string | null> {
  if (await stat(path).catch(() => null)) return path;
  const folder = dirname(path) === path || path.length > 4096 ? null : await inAnyCase(dirname(path));
  if (folder === null) return null;
  const names = await readdir(folder).catch((): string[] => []);
  const name = names.find((each) => foldCase(each) === foldCase(basename(path)));
  return name === undefined ? null : join(folder, name);
}
