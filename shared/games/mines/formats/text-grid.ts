import { counted, excerpt } from "../../../core/text.ts";
import type { Cell } from "../grid.ts";
import { BoardError, type BoardPlan, checkSize, planOf } from "./board-plan.ts";

interface Line {
  number: number;
  text: string;
  /** The line without what stands between cells. */
  cells: string;
}

const BETWEEN_CELLS = /[\s,;|"'\u200b]/g;
const NOT_A_CELL = /[^*.0-9]/u;
const LEGEND = `Write "*" for a mine and "." or a digit for a safe cell.`;

/** Reads rows of `*` (a mine) and `.` or digits (safe). Separators, blank lines and a title are passed over. */
export function readTextGrid(text: string): BoardPlan {
  const lines = text
    .normalize("NFKC")
    .split(/\r\n|[\r\n]/)
    .map((line, i): Line => ({ number: i + 1, text: line, cells: line.replace(BETWEEN_CELLS, "") }))
    .filter((line) => line.cells !== "");
  const rows = withoutTitle(lines);
  const first = rows[0];
  if (!first) throw new BoardError(`There is no row of cells. ${LEGEND}`);

  const size = { width: first.cells.length, height: rows.length };
  for (const row of rows) checkRow(row, first);
  checkSize(size);
  const mines: Cell[] = [];
  rows.forEach((row, y) => {
    for (let x = 0; x < size.width; x++) if (row.cells[x] === "*") mines.push(y * size.width + x);
  });
  if (mines.length === 0) throw new BoardError(`The board has no mine. ${LEGEND}`);
  return planOf(size, mines);
}

function checkRow(row: Line, first: Line): void {
  const stranger = NOT_A_CELL.exec(row.cells)?.[0];
  if (stranger !== undefined) {
    throw new BoardError(`Line ${row.number} has "${excerpt(stranger)}", which is not a cell. ${LEGEND}`);
  }
  if (row.cells.length !== first.cells.length) {
    throw new BoardError(
      `Line ${row.number} has ${counted(row.cells.length, "cell")}, but line ${first.number} has ${first.cells.length}.`,
    );
  }
}

function withoutTitle(lines: Line[]): Line[] {
  const width = lines.at(-1)?.cells.length ?? 0;
  // A first row with a slip of the finger in it must be reported, and not dropped as a title.
  const isRow = ({ cells }: Line): boolean => {
    const strangers = cells.replace(/[*.0-9]/g, "").length;
    const mostlyCells = strangers * 2 <= cells.length && /[*.]|^0/.test(cells);
    return strangers === 0 || (mostlyCells && (cells.length === width || strangers === 1));
  };
  const start = lines.findIndex(isRow);
  if (start < 0) return [];
  const rows = lines.slice(start);
  return statesSize(rows[0] as Line, width, rows.length - 1) ? rows.slice(1) : rows;
}

/** A heading such as `8 8` or `30 16 99`. */
function statesSize(line: Line, width: number, height: number): boolean {
  if (line.cells.length === width || /\D/.test(line.cells)) return false;
  const [a, b] = (line.text.match(/\d+/g) ?? []).map(Number);
  return (a === width && b === height) || (a === height && b === width);
}

export function writeTextGrid({ width, height, mines }: BoardPlan): string {
  const cells = Array.from({ length: width * height }, () => ".");
  for (const cell of mines) cells[cell] = "*";
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width).join("")).join(
    "\n",
  );
}
