// Where an animated sprite that is made from another file goes.
import { basename, extname, parse, resolve } from "node:path";
import { BadUsage } from "../../../base/terminal/bad-usage.ts";
import { printLines } from "../../../base/terminal/output.ts";
import { writeMade } from "./made-files.ts";
import { isCalled, pathIn } from "./scene-folder.ts";

/** `out` is the sprite's own folder, or a tree's `AnimatedSprites`, where it is named after the file `from`. */
export async function spriteFolderFor(out: string, from: string): Promise<string> {
  if (/^\.(?:txt|id|mbf|png|obj|json|gif)$/i.test(extname(out))) {
    throw new BadUsage(`An animated sprite is a folder of frames. Give a folder for ${out}.`);
  }
  return isCalled(out, "AnimatedSprites") ? pathIn(out, parse(from).name) : out;
}

/** Frames that an earlier run made and this one lacks are removed. `what` is for the message. */
export async function writeSprite(
  folder: string,
  files: ReadonlyMap<string, Uint8Array | string>,
  what: string,
  force: boolean | undefined,
): Promise<void> {
  await writeMade(folder, files, { force, isOwn: (path) => /^\d+\.png$/.test(path) });
  await printLines([
    `Wrote ${what} to ${folder}.`,
    `In a tree's AnimatedSprites, a scene places it with AS:${basename(resolve(folder))}/x/y/1`,
  ]);
}
