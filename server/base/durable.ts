import { constants, open } from "node:fs/promises";
import { dirname } from "node:path";
import { renameOver } from "./rename.ts";

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_TRUNC, O_WRONLY } = constants;

/** Resolves once the bytes are on the disk itself. It follows no link, and appends only to a file that is there. */
export async function writeThrough(
  path: string,
  bytes: Uint8Array | string,
  flags: "w" | "a",
  mode?: number,
): Promise<void> {
  const file = await open(path, O_WRONLY | O_NOFOLLOW | (flags === "w" ? O_CREAT | O_TRUNC : O_APPEND), mode);
  try {
    await file.writeFile(bytes);
    await file.datasync();
  } finally {
    await file.close();
  }
}

/** Makes a folder's new names last. Windows cannot open a folder, and needs no such step. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, "r").catch(() => null);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

/** Whenever the process dies, the file is the old one or the new one. */
export async function replaceFile(path: string, bytes: Uint8Array | string, mode?: number): Promise<void> {
  await writeThrough(`${path}.new`, bytes, "w", mode);
  renameOver(`${path}.new`, path);
  await syncFolder(dirname(path));
}
