import { randomBytes } from "node:crypto";
import { LARGEST_PICTURE } from "../../../../shared/scenes/assets.ts";
import { foldCase } from "../../../../shared/scenes/names.ts";
import { greyPng } from "../../../../shared/scenes/terrain/grey-picture.ts";
import { heightmap, HIGHEST_LEVEL } from "../../../../shared/scenes/terrain/heightmap.ts";
import { islandScene } from "../../../../shared/scenes/terrain/island.ts";
import { BadUsage } from "../../../base/terminal/bad-usage.ts";
import { writeAtomically } from "../../../base/terminal/files.ts";
import { printLines, showProgress } from "../../../base/terminal/output.ts";
import { sceneFolderFor, writeScene } from "./scene-folder.ts";

export interface HeightmapFlags {
  seed?: string;
  min: string;
  max: string;
  cell: number;
}

const newSeed = (): string => randomBytes(4).toString("hex");

export async function saveHeightmap(size: string, out: string, flags: HeightmapFlags): Promise<void> {
  const [, width = 0, height = 0] = (/^(\d+)[x×](\d+)$/i.exec(size) ?? []).map(Number);
  if (width < 1 || height < 1) throw new BadUsage(`"${size}" is not a size. Give WxH, such as 128x96.`);
  const { cell, seed = newSeed() } = flags;
  if (Math.max(width, height) * cell > LARGEST_PICTURE) {
    throw new BadUsage(
      `The picture would be ${width * cell}×${height * cell}, and the limit is ${LARGEST_PICTURE}×${LARGEST_PICTURE}.`,
    );
  }
  const [min, max] = [levelOf("--min", flags.min), levelOf("--max", flags.max)];
  if (min > max) throw new BadUsage(`--min ${min} is greater than --max ${max}.`);
  if (!/\.png$/i.test(out)) throw new BadUsage(`${out} must end in .png.`);
  showProgress("Raising the land…");
  const png = greyPng(heightmap(width, height, min, max, seed), cell);
  showProgress("");
  await writeAtomically(out, png);
  await printLines([`Wrote ${out} from the seed ${seed}.`]);
}

function levelOf(flag: string, text: string): number {
  if (/^[+-]?\d+$/.test(text) && Math.abs(Number(text)) <= HIGHEST_LEVEL) return Number(text);
  throw new BadUsage(
    `${flag} takes a whole number from -${HIGHEST_LEVEL} to ${HIGHEST_LEVEL}, not "${text}".`,
  );
}

/** A served island has its seed in its name, where letter case makes no difference, so it makes none here. */
export async function saveIsland(
  out: string,
  { seed = newSeed(), force }: { seed?: string; force?: boolean },
): Promise<void> {
  await writeScene(await sceneFolderFor(out, `Island ${seed}`), { text: islandScene(foldCase(seed)) }, force);
}
