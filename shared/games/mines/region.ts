import { type Board, numberOn, type Run } from "./board.ts";
import { type Cell, forEachNeighbour } from "./grid.ts";
import { isMine, type Layout, minesAround } from "./layout.ts";

const ZERO = "0".charCodeAt(0);

/** The digit that each cell would show, as a character code. */
function digitsOf(board: Board, layout: Layout): Uint8Array {
  const digits = new Uint8Array(board.width * board.height).fill(ZERO);
  const count = (cell: Cell): void => void (digits[cell] = (digits[cell] as number) + 1);
  for (let cell = 0; cell < digits.length; cell++) {
    if (isMine(layout, cell)) forEachNeighbour(board, cell, count);
  }
  return digits;
}

/**
 * What opening these safe cells uncovers: themselves, and the whole region of each zero. The region
 * takes wrong flags with it. It is a work list and not a recursion, as a region can have 65,000 cells.
 */
export function uncover(board: Board, layout: Layout, cells: readonly Cell[]): Run[] {
  // Most moves open one number.
  const only = cells[0] as Cell;
  const around = cells.length === 1 ? minesAround(board, layout, only) : 0;
  if (around > 0) return [[only, String(around)]];

  const digits = digitsOf(board, layout);
  const found = [...cells];
  const isFound = new Uint8Array(digits.length);
  for (const cell of cells) isFound[cell] = 1;
  const reach = (cell: Cell): void => {
    if (isFound[cell] || numberOn(board, cell) !== null) return;
    isFound[cell] = 1;
    found.push(cell);
  };
  for (const cell of found) if (digits[cell] === ZERO) forEachNeighbour(board, cell, reach);

  const runs: Run[] = [];
  for (let first = isFound.indexOf(1), end = 0; first >= 0; first = isFound.indexOf(1, end)) {
    end = first + 1;
    while (isFound[end] && end % board.width > 0) end++;
    runs.push([first, String.fromCharCode(...digits.subarray(first, end))]);
  }
  return runs;
}
