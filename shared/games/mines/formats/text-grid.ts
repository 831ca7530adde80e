import { counted, excerpt } from "../../../index.ts";
import type { Cell } from "../grid.ts";
import { BoardError, type BoardPlan, checkSize, planOf } from "./board-plan.ts";
import { cellsOf, type Line, linesOf } from "./lines.ts";

interface Row extends Line {
  cells: string;
}

const NOT_A_CELL = /[^*.0-9]/u;
const LEGEND = `Write "*" for a mine and "." or a digit for a safe cell.`;

function rowsOf(lines: Line[]): Row[] {
  return lines.map((line) => ({ ...line, cells: cellsOf(line) })).filter(({ cells }) => cells !== "");
}

/** A line of stars alone may be the rule under a title, unless it is as wide as the last row. */
export function looksLikeGrid(lines: Line[]): boolean {
  const rows = rowsOf(lines);
  const last = rows.at(-1)?.cells ?? "";
  const width = NOT_A_CELL.test(last) ? 0 : last.length;
  return rows.some(
    ({ cells }) =>
      cells.includes("*") && !NOT_A_CELL.test(cells) && (/[^*]/.test(cells) || cells.length === width),
  );
}

/** Reads rows of `*` (a mine) and `.` or digits (safe). Separators, blank lines and a title are passed over. */
export function readTextGrid(text: string): BoardPlan {
  return readGridLines(linesOf(text));
}

export function readGridLines(lines: Line[]): BoardPlan {
  const rows = withoutTitle(rowsOf(lines));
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

function checkRow(row: Row, first: Row): void {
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

function withoutTitle(lines: Row[]): Row[] {
  const width = lines.at(-1)?.cells.length ?? 0;
  // A first row with a slip of the finger in it must be reported, and not dropped as a title.
  const isRow = ({ cells }: Row): boolean => {
    const strangers = cells.replace(/[*.0-9]/g, "").length;
    const mostlyCells = strangers * 2 <= cells.length && /[*.]|^0/.test(cells);
    return strangers === 0 || (mostlyCells && (cells.length === width || strangers === 1));
  };
  const start = lines.findIndex(isRow);
  if (start < 0) return [];
  const rows = lines.slice(start);
  return statesSize(rows[0] as Row, width, rows.length - 1) ? rows.slice(1) : rows;
}

/** A heading such as `8 8` or `30 16 99`. */
function statesSize(line: Row, width: number, height: number): boolean {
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
