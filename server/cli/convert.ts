import { BadUsage } from "../base/terminal/bad-usage.ts";
import { subjectAt } from "../base/terminal/files.ts";
import { convertBoard } from "../games/mines/board-files.ts";
import { convertModel, modelInspector } from "../features/content/commands/model-files.ts";
import { convertMap, tiledInspector } from "../features/content/commands/tiled-files.ts";

export interface ConvertFlags {
  force?: boolean;
  size?: number;
}

export async function convert(from: string, to: string, flags: ConvertFlags): Promise<void> {
  // A file that cannot be read goes by its name, and its converter says what is wrong.
  const subject = await subjectAt(from).catch(() => ({ path: from, isFolder: false, head: "" }));
  if (modelInspector.claims(subject)) return convertModel(from, to, flags);
  if (flags.size !== undefined) throw new BadUsage("--size is for OBJ models.");
  return tiledInspector.claims(subject) ? convertMap(from, to, flags) : convertBoard(from, to);
}
