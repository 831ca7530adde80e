import { basename } from "node:path";
import { Refusal } from "../../../../shared/core/refusal.ts";
import { counted } from "../../../../shared/core/text.ts";
import { animationLine } from "../../../../shared/scenes/files/animations-file.ts";
import { cutAtlas, looksLikeAtlas, readAtlas } from "../../../../shared/scenes/sheets/atlas.ts";
import { filesOfSprite } from "../../../../shared/scenes/sheets/framed-sprite.ts";
import { inFile } from "../../../../shared/scenes/siblings.ts";
import { Failure } from "../../../base/failure.ts";
import { readWhole } from "../../../base/terminal/files.ts";
import type { ConvertFlags, Inspector } from "../../../base/terminal/inspector.ts";
import { warn } from "../../../base/terminal/output.ts";
import { MOST_SOURCE_BYTES, siblingsOf } from "./siblings.ts";
import { spriteFolderFor, writeSprite } from "./sprite-folder.ts";

export const sheetInspector: Inspector = {
  kind: "sheet",
  claims: ({ head }) => looksLikeAtlas(head),
  async inspect(path) {
    const atlas = readAtlas(await readWhole(path, MOST_SOURCE_BYTES));
    const { frames, animations, warnings } = atlas;
    const report = {
      kind: "sheet",
      counts: { frames: frames.length, animations: animations.length },
      notes: animations.map((animation) => `Animation: ${animationLine(animation).text}`),
      warnings,
    };
    try {
      await cutAtlas(atlas, basename(path), siblingsOf(path));
      return { ...report, errors: [] };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Failure)) throw error;
      return { ...report, errors: [error.message] };
    }
  },
  convert: convertSheet,
};

async function convertSheet(from: string, to: string, { force }: ConvertFlags): Promise<void> {
  const folder = await spriteFolderFor(to, from);
  const bytes = await readWhole(from, MOST_SOURCE_BYTES);
  const atlas = await inFile(from, () => readAtlas(bytes));
  const sprite = await inFile(from, () => cutAtlas(atlas, basename(from), siblingsOf(from)));
  for (const warning of atlas.warnings) warn(`${from}: ${warning}`);
  const what = `${counted(sprite.frames.length, "frame")} and ${counted(sprite.animations.length, "animation")}`;
  await writeSprite(folder, filesOfSprite(sprite), what, force);
}
