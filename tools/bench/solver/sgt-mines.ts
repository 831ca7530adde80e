import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Debian puts games in /usr/games, which is often not on PATH. */
export function findSgtMines(): string | null {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/games"];
  return folders.map((folder) => join(folder, "sgt-mines")).find((path) => existsSync(path)) ?? null;
}
