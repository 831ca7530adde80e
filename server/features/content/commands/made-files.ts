// Writes the files of a scene or a sprite into a tree that has other people's work in it too.
import { hash } from "node:crypto";
import { lstat, mkdir, readFile, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { counted } from "../../../../shared/core/text.ts";
import { Failure } from "../../../base/failure.ts";
import { fileFailure, writeAtomically } from "../../../base/terminal/files.ts";

/** Lists the hashes that each file may have while it is as Parea made it. */
const RECORD = ".parea-made.json";
const recordSchema = z.record(z.string(), z.array(z.string()));

const hashOf = (content: Uint8Array | string): string => hash("sha256", content);

/**
 * `files` go by their paths from `folder`, and are written in order. One that is there already is replaced only if
 * an earlier run made it and nobody has changed it, or with `force`. What that run made and this one does not, goes.
 */
export async function writeMade(
  folder: string,
  files: ReadonlyMap<string, Uint8Array | string>,
  { force, isOwn }: { force?: boolean; isOwn: (path: string) => boolean },
): Promise<void> {
  const before = await readRecord(folder);
  const isUntouched = async (path: string, ...others: string[]): Promise<boolean> => {
    const bytes = await readFile(join(folder, path)).catch(() => null);
    return bytes !== null && [...(before.get(path) ?? []), ...others].includes(hashOf(bytes));
  };
  const inTheWay: string[] = [];
  for (const [path, content] of force ? [] : files) {
    const isThere = await lstat(join(folder, path)).catch(() => null);
    if (isThere && !(await isUntouched(path, hashOf(content)))) inTheWay.push(join(folder, path));
  }
  if (inTheWay.length > 0) {
    const others = inTheWay.length > 1 ? ` (and ${counted(inTheWay.length - 1, "more file")})` : "";
    throw new Failure(
      `${inTheWay.at(-1)}${others} was made or changed by somebody else. Nothing was written. Use --force to replace it.`,
    );
  }

  const after = new Map([...files].map(([path, content]) => [path, [hashOf(content)]]));
  // If this run is cut short, the next must know both the old files and the new.
  const both = [...after].map(([path, hashes]) => [path, [...(before.get(path) ?? []), ...hashes]] as const);
  await write(join(folder, RECORD), recordText([...before, ...both]));
  for (const [path, content] of files) await write(join(folder, path), content);
  for (const path of before.keys()) {
    if (files.has(path) || !isOwn(path) || !(await isUntouched(path))) continue;
    await rm(join(folder, path));
    // An animated sprite's folder goes with its last file. One that still holds anything refuses.
    await rmdir(dirname(join(folder, path))).catch(() => {});
  }
  await write(join(folder, RECORD), recordText(after));
}

function recordText(entries: Iterable<readonly [string, readonly string[]]>): string {
  return `${JSON.stringify(Object.fromEntries(entries), null, 1)}\n`;
}

async function readRecord(folder: string): Promise<Map<string, string[]>> {
  try {
    return new Map(
      Object.entries(recordSchema.parse(JSON.parse(await readFile(join(folder, RECORD), "utf8")))),
    );
  } catch {
    return new Map();
  }
}

async function write(path: string, content: Uint8Array | string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
    throw fileFailure(dirname(path), "written", error);
  });
  await writeAtomically(path, content);
}
