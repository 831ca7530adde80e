import { type Board, numberOn, type Run } from "./board.ts";
import { type Cell, neighbours } from "./grid.ts";
import { type Layout, minesAround } from "./layout.ts";

/**
 * What opening these safe cells uncovers: themselves, and the whole region of each zero. The region
 * takes wrong flags with it. It is a work list and not a recursion, as a region can have 65,000 cells.
 */
export function uncover(board: Board, layout: Layout, cells: readonly Cell[]): Run[] {
  // Most moves open one number.
  const only = cells[0] as Cell;
  const around = cells.length === 1 ? minesAround(board, layout, only) : 0;
  if (around > 0) return [[only, String(around)]];
  const found = new Map<Cell, number>(cells.map((cell) => [cell, minesAround(board, layout, cell)]));
  for (const [cell, number] of found) {
    if (number > 0) continue;
    for (const next of neighbours(board, cell)) {
      if (!found.has(next) && numberOn(board, next) === null)
        found.set(next, minesAround(board, layout, next));
    }
  }

  const runs: Run[] = [];
  for (const [cell, number] of [...found].sort(([a], [b]) => a - b)) {
    const last = runs.at(-1);
    if (last && last[0] + last[1].length === cell && cell % board.width > 0) last[1] += String(number);
    else runs.push([cell, String(number)]);
  }
  return runs;
}
