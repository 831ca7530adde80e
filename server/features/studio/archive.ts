// The workspace as a zip.
import { promisify } from "node:util";
import { type AsyncZippable, zip } from "fflate";
import type { Limits } from "../../../shared/core/limits.ts";
import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import { counted, excerpt } from "../../../shared/core/text.ts";
import { foldCase } from "../../../shared/scenes/names.ts";
import { pngSize } from "../../../shared/scenes/png.ts";
import { sameBytes } from "../../../shared/features/studio/codec.ts";
import type { Imported } from "../../../shared/features/studio/protocol.ts";
import { faultInFileName, isContentPath } from "../../../shared/features/studio/things.ts";
import type { Change } from "./commit.ts";
import { unzip } from "./unzip.ts";
import { bytesOf, type Workspace } from "./workspace.ts";

/** As it would be after the `changes`. */
export async function exportWorkspace(workspace: Workspace, changes: readonly Change[]): Promise<Uint8Array> {
  const files: AsyncZippable = {};
  const add = (path: string, bytes: Uint8Array): void => {
    files[path] = [Uint8Array.from(bytes), { level: /\.png$/i.test(path) ? 0 : 6 }];
  };
  for (const [path, found] of await workspace.everything()) add(path, await bytesOf(workspace.tree, found));
  for (const { names, bytes } of changes) {
    if (bytes) add(names.join("/"), bytes);
    else delete files[names.join("/")];
  }
  return promisify<AsyncZippable, Uint8Array>(zip)(files);
}

/** All of it or nothing. Unless told to replace them, it refuses when files of the workspace would change. */
export async function importArchive(
  workspace: Workspace,
  archive: Buffer,
  limits: Limits,
  replaces: boolean,
): Promise<Imported> {
  const changes = new Map<string, Change>();
  const skipped: string[] = [];
  for (const [path, bytes] of await unzip(archive, limits)) {
    const all = path.split("/");
    if (all.some((name) => name.startsWith(".") || name === "__MACOSX")) continue;
    // People zip the folder as often as what is in it.
    const names = [all, all.slice(1)].find((each) => isContentPath(each.join("/")));
    if (!names) {
      skipped.push(path);
      continue;
    }
    check(names, bytes);
    const key = foldCase(names.join("/"));
    if (changes.has(key))
      throw refusal("bad-request", `The archive has ${excerpt(names.join("/"), 140)} twice.`);
    changes.set(key, { names, bytes });
  }
  const files = changes.size;
  if (files === 0)
    throw refusal(
      "bad-request",
      "The archive has no content: nothing in Sprites, AnimatedSprites, Sounds, Particles, Roles or Scenes.",
    );

  // An animated sprite comes whole, so frames that it no longer has go.
  const folderOf = (key: string): string => key.slice(0, key.lastIndexOf("/"));
  const animated = new Set(
    [...changes.keys()].filter((key) => key.startsWith("animatedsprites/")).map(folderOf),
  );
  for (const [path, { names }] of await workspace.everything()) {
    const key = foldCase(path);
    if (animated.has(folderOf(key)) && !changes.has(key)) changes.set(key, { names, bytes: null });
  }
  await workspace.change(
    [...changes.values()],
    replaces ? undefined : () => refuseToReplace(workspace, changes),
  );
  return { files, skipped };
}

function check(names: string[], bytes: Buffer): void {
  const refuse = (why: string): Refusal => refusal("bad-request", `${excerpt(names.join("/"), 140)}: ${why}`);
  for (const name of names) {
    const fault = faultInFileName(name.replace(/\.(?:png|wav|txt)$/i, ""));
    if (fault) throw refuse(`the name ${fault}.`);
  }
  try {
    if (/\.png$/i.test(names.at(-1) ?? "")) pngSize(bytes);
  } catch (error) {
    throw error instanceof Refusal ? refuse(error.message) : error;
  }
}

async function refuseToReplace(workspace: Workspace, changes: Map<string, Change>): Promise<void> {
  const changed: string[] = [];
  for (const [path, found] of await workspace.everything()) {
    const change = changes.get(foldCase(path));
    if (change && !sameBytes(change.bytes ?? undefined, await bytesOf(workspace.tree, found)))
      changed.push(path);
  }
  if (changed.length === 0) return;
  const some = `${changed.slice(0, 5).join(", ")}${changed.length > 5 ? " and more" : ""}`;
  throw refusal(
    "name-taken",
    `This would replace ${counted(changed.length, "file")} in the workspace: ${some}.`,
  );
}
