import { readBoardFile } from "../../../shared/games/mines/formats/board-file.ts";
import { writeTathamId } from "../../../shared/games/mines/formats/tatham.ts";
import { notify } from "../../index.ts";

/** A board file of any format, as the one form that also keeps its start cell. */
export async function settingsFrom(files: File[]): Promise<Record<string, unknown>> {
  const [file] = files;
  if (!file || files.length > 1) throw new Error("Bring one board file at a time.");
  try {
    const { plan, warnings } = readBoardFile(new Uint8Array(await file.arrayBuffer()), file.name);
    if (warnings.length > 0) notify(warnings.join(" "));
    return { board: writeTathamId(plan) };
  } catch (error) {
    throw new Error(`${file.name}: ${(error as Error).message}`, { cause: error });
  }
}
