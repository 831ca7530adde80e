// Changes several files as one. The new ones are written aside, then a plan of where they go, and only then are they
// renamed into place. A process that dies before the plan has changed nothing; one that dies after is finished at the next start.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import { isContentPath } from "../../../shared/features/studio/things.ts";
import { replaceFile, syncFolder, writeThrough } from "../../base/durable.ts";
import { renameOver } from "../../base/rename.ts";

const PLAN = z.array(
  z.object({
    names: z.array(z.string().regex(/^[^./\\][^/\\]*$/)).refine((names) => isContentPath(names.join("/"))),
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

/** The folder, or the nearest above it that has been made. */
const madePartOf = (folder: string): string =>
  stampOf(folder) === "" ? madePartOf(dirname(folder)) : folder;

function isInside(root: string, path: string): boolean {
  const folder = madePartOf(dirname(path));
  return existsSync(folder) && `${realpathSync(folder)}${sep}`.startsWith(`${realpathSync(root)}${sep}`);
}

/** A save is confirmed only if all of it can be done. */
function requirePossible(root: string, plan: Plan): void {
  for (const [i, { names, isRemoval, stamp }] of plan.entries()) {
    const [path, shown] = [join(root, ...names), names.join("/")];
    if (stampOf(path) !== stamp) throw refusal("changed-on-disk", `${shown} has just changed on the disk.`);
    if (!isInside(root, path)) throw refusal("bad-request", `${shown} leads out of the workspace.`);
    if (!isRemoval) accessSync(join(asideOf(root), String(i)));
    accessSync(madePartOf(dirname(path)), constants.W_OK);
  }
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

    await lastLook?.();
    requirePossible(root, plan);
    await replaceFile(join(aside, "plan"), JSON.stringify(plan));
    requirePossible(root, plan);
  } catch (error) {
    await rm(join(aside, "plan"), { force: true });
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
    // A plan found at the start can have come with a stranger's workspace.
    if (stampOf(to) !== stamp || !isInside(root, to)) continue;
    folders.add(dirname(to)).add(dirname(dirname(to)));
    if (isRemoval) remove(to, names.length > 2);
    else if (stampOf(from) !== "") {
      mkdirSync(dirname(to), { recursive: true });
      renameOver(from, to);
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
