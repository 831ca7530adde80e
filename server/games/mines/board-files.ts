import { extname } from "node:path";
import { MOST_FILE_BYTES } from "../../../shared/core/limits.ts";
import { type BoardFile, readBoardFile } from "../../../shared/games/mines/formats/board-file.ts";
import { writeBoardFile, WRITTEN_EXTENSIONS } from "../../../shared/games/mines/formats/write-board-file.ts";
import { BoardError, type BoardPlan, NotABoard } from "../../../shared/games/mines/formats/board-plan.ts";
import { layoutOf } from "../../../shared/games/mines/layout.ts";
import { difficultyOf } from "../../../shared/games/mines/three-bv.ts";
import { Failure } from "../../base/failure.ts";
import { BadUsage } from "../../base/terminal/bad-usage.ts";
import { readWhole, writeAtomically } from "../../base/terminal/files.ts";
import type { Inspector } from "../../base/terminal/inspector.ts";
import { warn } from "../../base/terminal/output.ts";

/** Runs a reader or a writer, and puts the file's name before its objection. */
function concerning<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof BoardError ? new Failure(`${path}: ${error.message}`, { cause: error }) : error;
  }
}

async function openBoard(path: string): Promise<BoardFile> {
  const bytes = await readWhole(path, MOST_FILE_BYTES);
  return concerning(path, () => readBoardFile(bytes, path));
}

/** A file comes here when nothing else claims it, so one that is nothing like a board is not blamed for being a bad one. */
async function openUnclaimed(path: string): Promise<BoardFile> {
  try {
    return await openBoard(path);
  } catch (error) {
    const isStranger = error instanceof Failure && error.cause instanceof NotABoard;
    throw isStranger ? new Failure(`${path} is not a kind of file that Parea reads.`) : error;
  }
}

/** The board in a file. Its warnings go to stderr. */
export async function loadBoard(path: string): Promise<BoardPlan> {
  const { plan, warnings } = await openBoard(path);
  for (const warning of warnings) warn(`${path}: ${warning}`);
  return plan;
}

export const boardInspector: Inspector = {
  kind: "unknown",
  isLastResort: true,
  claims: ({ isFolder }) => !isFolder,
  async inspect(path) {
    const { format, plan, warnings } = await openUnclaimed(path);
    const { width, height, mines } = plan;
    const counts = { width, height, mines: mines.length, ...difficultyOf(plan, layoutOf(plan, mines)) };
    return { kind: `board/${format}`, counts, warnings, errors: [] };
  },
  convert: convertBoard,
};

async function convertBoard(from: string, to: string): Promise<void> {
  const extension = extname(to).toLowerCase();
  const { plan, warnings } = await openUnclaimed(from);
  if (!WRITTEN_EXTENSIONS.includes(extension)) {
    throw new BadUsage(
      `${to} must end in one of ${WRITTEN_EXTENSIONS.join(", ")}, which chooses its format.`,
    );
  }
  for (const warning of warnings) warn(`${from}: ${warning}`);
  await writeAtomically(
    to,
    concerning(to, () => writeBoardFile(plan, extension)),
  );
  if (plan.start !== undefined && extension !== ".id")
    warn(`The start cell is lost, as only .id can hold one.`);
}
