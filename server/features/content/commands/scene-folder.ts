// Where a scene's folder is, in its content tree.
import { readdir } from "node:fs/promises";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../../../shared/core/limits.ts";
import { faultInName, foldCase } from "../../../../shared/scenes/names.ts";
import type { ImportedScene } from "../../../../shared/scenes/tiled/import-map.ts";
import { Failure } from "../../../base/failure.ts";
import { BadUsage } from "../../../base/terminal/bad-usage.ts";
import { printLines } from "../../../base/terminal/output.ts";
import { writeMade } from "./made-files.ts";

export const CONFIG = "config.txt";

export interface SceneFolder {
  name: string;
  path: string;
  /** The tree that has its sprites: two folders up, or itself if it is not in a `Scenes` folder. */
  root: string;
}

export const isCalled = (path: string, name: string): boolean =>
  foldCase(basename(resolve(path))) === foldCase(name);

export function sceneFolderAt(path: string): SceneFolder {
  const isInTree = isCalled(join(path, ".."), "Scenes");
  return { name: basename(resolve(path)), path, root: isInTree ? join(path, "..", "..") : path };
}

/** The path of what a folder holds under this name, spelt as it is there, or else as given. */
export async function pathIn(folder: string, name: string): Promise<string> {
  const names = await readdir(folder).catch((): string[] => []);
  return join(
    folder,
    names.includes(name) ? name : (names.find((each) => foldCase(each) === foldCase(name)) ?? name),
  );
}

/** `out` is a scene's folder or its `config.txt`, or else a tree in which the scene gets the name `usualName`. */
export async function sceneFolderFor(out: string, usualName: string): Promise<SceneFolder> {
  let folder: SceneFolder;
  if (isCalled(out, CONFIG)) folder = sceneFolderAt(dirname(out));
  else if (/^\.(?:txt|id|mbf|png|json|tmx|tmj|obj)$/i.test(extname(out))) {
    throw new BadUsage(
      `A scene is a folder of files. Give a folder for ${out}, or a path that ends in ${CONFIG}.`,
    );
  } else if (isCalled(join(out, ".."), "Scenes"))
    folder = sceneFolderAt(await pathIn(dirname(out), basename(out)));
  else {
    const scenes = isCalled(out, "Scenes") ? out : await pathIn(out, "Scenes");
    const name =
      usualName
        .replace(/[\p{Cc}/\\:#]|^\./gu, "-")
        .slice(0, 80)
        .trim() || "Scene";
    folder = sceneFolderAt(await pathIn(scenes, name));
  }
  const fault = faultInName(folder.name);
  if (fault) throw new BadUsage(`A scene's name ${fault}.`);
  return folder;
}

/** The sprites go first, so that a running room never sees a scene without them. */
export async function writeScene(
  { name, path, root }: SceneFolder,
  scene: Pick<ImportedScene, "text"> & Partial<ImportedScene>,
  force: boolean | undefined,
): Promise<void> {
  if (Buffer.byteLength(scene.text) > MOST_FILE_BYTES)
    throw new Failure(`The scene's ${CONFIG} would be over the limit of ${MOST_FILE_MB} MB.`);
  const fromScene = (file: string): string => relative(path, file).replaceAll("\\", "/");
  const sprites = await pathIn(root, "Sprites");
  const files = new Map<string, Uint8Array | string>();
  for (const [sprite, png] of scene.sprites ?? [])
    files.set(fromScene(await pathIn(sprites, `${sprite}.png`)), png);
  const animated = await pathIn(root, "AnimatedSprites");
  for (const [sprite, own] of scene.animatedSprites ?? []) {
    const folder = await pathIn(animated, sprite);
    for (const [file, bytes] of own) files.set(fromScene(join(folder, file)), bytes);
  }
  const config = await pathIn(path, CONFIG);
  files.set(fromScene(config), scene.text);
  const isOwnIn = (folder: string, thing: string): boolean =>
    dirname(thing) === fromScene(folder) && foldCase(basename(thing)).startsWith(foldCase(`${name}@`));
  const isOwn = (file: string): boolean => isOwnIn(sprites, file) || isOwnIn(animated, dirname(file));
  await writeMade(path, files, { force, isOwn });

  const quoted = /^[\p{L}\p{N}_./\\:-]+$/u.test(root) ? root : `"${root}"`;
  await printLines([
    ...(scene.notes ?? []),
    `Wrote ${config}.`,
    root === path
      ? `To walk in it, write it to Scenes/${name} in a content tree.`
      : `To walk in it, run parea host --content ${quoted} and open /commons?scene=${encodeURIComponent(name)}`,
  ]);
}
