import { BoardError, type BoardPlan, type Warn } from "./board-plan.ts";
import { cellsOf, type Line, linesOf } from "./lines.ts";
import { looksLikeHexMbf, readHexMbf } from "./mbf.ts";
import { looksLikePosition, readPosition } from "./position.ts";
import { looksLikeRawvf, readRawvf } from "./rawvf.ts";
import { looksLikeTatham, readFirstTathamId } from "./tatham.ts";
import { looksLikeGrid, readGridLines } from "./text-grid.ts";

export type TextFormat = "rawvf" | "grid" | "mine" | "tatham" | "mbf";

interface TextReader {
  format: TextFormat;
  looksLike(lines: Line[]): boolean;
  read(lines: Line[], warn: Warn): BoardPlan;
  /** The board is at the top, and any amount may follow it. */
  runsOn?: true;
}

const GRID: TextReader = { format: "grid", looksLike: looksLikeGrid, read: readGridLines };

/** In the order of asking: a RAWVF holds a grid, and a grid's title can look like anything below it. */
const READERS: TextReader[] = [
  { format: "rawvf", looksLike: looksLikeRawvf, read: readRawvf, runsOn: true },
  GRID,
  { format: "mine", looksLike: looksLikePosition, read: readPosition },
  { format: "tatham", looksLike: looksLikeTatham, read: readFirstTathamId, runsOn: true },
  { format: "mbf", looksLike: looksLikeHexMbf, read: readHexMbf },
];

/** More than the largest board takes in its most wasteful spelling. */
const MOST_CHARACTERS = 1_000_000;

/**
 * Reads a board in any text format. Only one reader is tried, so that a damaged file is reported and not
 * taken for something else. `expected` chooses it when the text itself does not tell.
 */
export function readBoardText(
  text: string,
  warn: Warn = () => {},
  expected?: string,
): { format: TextFormat; plan: BoardPlan } {
  const lines = linesOf(text.slice(0, MOST_CHARACTERS));
  const reader =
    READERS.find((candidate) => candidate.looksLike(lines)) ??
    READERS.find(({ format }) => format === expected) ??
    GRID;
  if (text.length > MOST_CHARACTERS && !reader.runsOn) {
    throw new BoardError(`The text has ${text.length} characters, far more than any board takes.`);
  }
  return { format: reader.format, plan: reader.read(lines, warn) };
}

/** Whether a text that cannot be read is a board with a fault, and not something else altogether. */
export function resemblesBoard(text: string): boolean {
  if (/^\s*(?:[{<]|\[\s*[[{"\d\]])/.test(text)) return false;
  const lines = linesOf(text.slice(0, MOST_CHARACTERS));
  if (READERS.some((reader) => reader !== GRID && reader.looksLike(lines))) return true;
  const rows = lines.map(cellsOf).filter((cells) => cells !== "");
  const ofCells = rows.filter(
    (cells) => cells.replace(/[*.\d]/g, "").length * 2 < cells.length && /[*.]|^0+$/.test(cells),
  );
  return ofCells.length * 2 >= rows.length;
}
