// What a player can see of a board, and the same restated as sums for the solver.
import { COVERED, EXPLODED, FLAG } from "../board.ts";
import type { Cell } from "../grid.ts";

export interface Position {
  width: number;
  height: number;
  /** All of the board's mines, the known ones included. */
  mines: number;
  /** `.` and `F` are covered, since a flag may be wrong. `*` is a known mine and a digit is open. */
  rows: readonly string[];
}

/** The number on `cell` says that exactly `need` of the covered `cells` are mines. */
export interface Clue {
  cell: Cell;
  need: number;
  cells: readonly Cell[];
}

/** `mines` mines lie under `covered` cells. Some of those cells appear in no clue. */
export interface Puzzle {
  clues: readonly Clue[];
  covered: number;
  mines: number;
}

/** The work that is still allowed. Steps, unlike time, give the same answer on every machine. */
export interface Budget {
  steps: number;
}

function isCoveredFace(face: string | undefined): boolean {
  return face === COVERED || face === FLAG;
}

export function coveredCells({ width, rows }: Position): Cell[] {
  const cells: Cell[] = [];
  rows.forEach((row, y) => {
    for (let x = 0; x < width; x++) if (isCoveredFace(row[x])) cells.push(y * width + x);
  });
  return cells;
}

/** The clue that `cell` gives if it shows `number`. */
export function clueAt({ width, height, rows }: Position, cell: Cell, number: number): Clue {
  const x = cell % width;
  const y = (cell - x) / width;
  const cells: Cell[] = [];
  let need = number;
  for (let ny = Math.max(0, y - 1); ny <= y + 1 && ny < height; ny++) {
    const row = rows[ny]!;
    for (let nx = Math.max(0, x - 1); nx <= x + 1 && nx < width; nx++) {
      const face = row[nx];
      if (face === EXPLODED) need--;
      else if (isCoveredFace(face) && (nx !== x || ny !== y)) cells.push(ny * width + nx);
    }
  }
  return { cell, need, cells };
}

export function puzzleOf(position: Position): Puzzle {
  const { width, rows } = position;
  const clues: Clue[] = [];
  let covered = 0;
  let mines = position.mines;
  rows.forEach((row, y) => {
    for (let x = 0; x < width; x++) {
      const face = row[x];
      if (isCoveredFace(face)) covered++;
      else if (face === EXPLODED) mines--;
      else {
        const clue = clueAt(position, y * width + x, row.charCodeAt(x) - 48);
        if (clue.cells.length > 0 || clue.need !== 0) clues.push(clue);
      }
    }
  });
  return { clues, covered, mines };
}

export function isUntouched({ width, height }: Position, puzzle: Puzzle): boolean {
  return puzzle.covered === width * height;
}

/** The clues that each covered cell appears in. */
export function cluesByCell<C extends Clue>(clues: readonly C[]): Map<Cell, C[]> {
  const byCell = new Map<Cell, C[]>();
  for (const clue of clues) {
    for (const cell of clue.cells) {
      const others = byCell.get(cell);
      if (others) others.push(clue);
      else byCell.set(cell, [clue]);
    }
  }
  return byCell;
}

/** A game's view always has a layout behind it, so a position without one is the caller's mistake. */
export function possible<T>(answer: T | null): T {
  if (answer === null) throw new RangeError("No layout of mines fits this position.");
  return answer;
}
