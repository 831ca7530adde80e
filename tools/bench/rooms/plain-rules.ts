// Minesweeper as one would write it for any server. All the baselines play by these rules.

export type Move =
  | { type: "open"; x: number; y: number }
  | { type: "flag"; x: number; y: number; on: boolean };

export interface Cell {
  x: number;
  y: number;
  mine: boolean;
  around: number;
  open: boolean;
  flag: boolean;
}

export const [COVERED, FLAGGED] = [-1, -2];

/** What a player may see of a cell. */
export const faceOf = (cell: Cell): number => (cell.open ? cell.around : cell.flag ? FLAGGED : COVERED);

export function neighbours(cells: readonly Cell[], side: number, { x, y }: Cell): Cell[] {
  const found = [];
  for (let row = Math.max(0, y - 1); row <= Math.min(side - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(side - 1, x + 1); column++) {
      if (row !== y || column !== x) found.push(cells[row * side + column] as Cell);
    }
  }
  return found;
}

/** From a square text grid. */
export function layCells(board: string): Cell[] {
  const rows = board.trim().split("\n");
  const cells = rows.flatMap((row, y) =>
    Array.from(row, (face, x) => ({ x, y, mine: face === "*", around: 0, open: false, flag: false })),
  );
  for (const cell of cells)
    cell.around = neighbours(cells, rows.length, cell).filter(({ mine }) => mine).length;
  return cells;
}

/** Returns the cells that have changed. */
export function play(cells: Cell[], side: number, move: Move): Cell[] {
  const first = cells[move.y * side + move.x];
  if (!first || first.open) return [];
  if (move.type === "flag") first.flag = move.on;
  else first.open = true;
  const changed = [first];
  for (const cell of changed) {
    if (!cell.open || cell.mine || cell.around > 0) continue;
    for (const other of neighbours(cells, side, cell)) {
      if (!other.open) changed.push(other);
      other.open = true;
    }
  }
  return changed;
}
