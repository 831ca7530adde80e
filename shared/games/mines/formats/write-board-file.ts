// Apart from the readers, so that the page of a match, which only writes, does not download them.
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { excerpt } from "../../../index.ts";
import { BoardError, type BoardPlan } from "./board-plan.ts";
import { writeMbf } from "./mbf.ts";
import { writeTathamId } from "./tatham.ts";
import { writeTextGrid } from "./text-grid.ts";

export const WRITTEN_EXTENSIONS: readonly string[] = [".txt", ".id", ".mbf"];

/** The extension may have its dot or not, in any letter case. Only `.id` keeps a start cell. */
export function writeBoardFile(plan: BoardPlan, extension: string): Uint8Array {
  switch (extension.toLowerCase().replace(/^\./, "")) {
    case "txt":
      return utf8ToBytes(`${writeTextGrid(plan)}\n`);
    case "id":
      return utf8ToBytes(`${writeTathamId(plan)}\n`);
    case "mbf":
      return writeMbf(plan);
    default:
      throw new BoardError(
        `A board is written as ${WRITTEN_EXTENSIONS.join(", ")}, not "${excerpt(extension)}".`,
      );
  }
}
