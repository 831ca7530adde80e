// Changes several files as one. The new ones are written aside, then a plan of where they go, and only then are they
// renamed into place. A process that dies before the plan has changed nothing; one that dies after is finished at the next start.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { faultInName } from "../../shared/scenes/names.ts";
import { replaceFile, syncFolder, writeThrough } from "./durable.ts";

const PLAN = z.array(
  z.object({
    names: z.array(
      z.string().refine((name) => faultInName(name.slice(0, 100)) === null && !/[/\\]/.test(name)),
    ),
    isRemoval: z.boolean(),
    /** Of the file that is there now. One that has changed since is somebody's later work. */
    stamp: z.string(),
  }),
);
type Plan = z.infer<typeof PLAN>;

export interface Change {
  names: string[];
  /** `null` deletes the file. */
  bytes: Uint8Array | null;
}

const asideOf = (root: string): string => join(root, ".studio", "saving");

function stampOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size}/${stats.mtimeMs}` : "";
}

/** A plan must not be made that cannot be carried out. */
function requireWritable(folder: string): void {
  if (existsSync(folder)) accessSync(folder, constants.W_OK);
  else requireWritable(dirname(folder));
}

/** `lastLook` can still call it off, by throwing. */
export async function commit(
  root: string,
  changes: readonly Change[],
  lastLook?: () => Promise<void>,
): Promise<void> {
  const aside = asideOf(root);
  await finishCommit(root);
  await mkdir(aside, { recursive: true });
  let plan: Plan;
  try {
    for (const [i, { bytes }] of changes.entries())
      if (bytes) await writeThrough(join(aside, String(i)), bytes, "w");
    plan = changes.map(({ names, bytes }) => ({
      names,
      isRemoval: !bytes,
      stamp: stampOf(join(root, ...names)),
    }));
    for (const { names } of changes) requireWritable(dirname(join(root, ...names)));
await lastLook?.();
    await replaceFile(join(aside, "plan"), JSON.stringify(plan));
  } catch (error) {
    await rm(aside, { recursive: true, force: true });
    throw error;
  }
  await carryOut(root, plan);
}

export async function finishCommit(root: string): Promise<void> {
  const plan = await readFile(join(asideOf(root), "plan"), "utf8")
    .then((text) => PLAN.parse(JSON.parse(text)))
    .catch((): Plan => []);
  await carryOut(root, plan);
}

async function carryOut(root: string, plan: Plan): Promise<void> {
  const folders = new Set<string>();
  // Without a pause, so that no request is begun between two frames of a sprite.
  for (const [i, { names, isRemoval, stamp }] of plan.entries()) {
    const [from, to] = [join(asideOf(root), String(i)), join(root, ...names)];
    if (stampOf(to) !== stamp) continue;
    folders.add(dirname(to)).add(dirname(dirname(to)));
    if (isRemoval) remove(to, names.length > 2);
    else if (stampOf(from) !== "") {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
    }
  }
  for (const folder of folders) await syncFolder(folder);
  await rm(asideOf(root), { recursive: true, force: true });
}

/** A thing's own folder goes with its last file, since an empty one would hide a shipped sprite. */
function remove(path: string, hasOwnFolder: boolean): void {
  rmSync(path, { force: true });
  try {
    if (hasOwnFolder) rmdirSync(dirname(path));
  } catch {
    // It has other files.
  }
}
