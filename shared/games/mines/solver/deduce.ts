// What follows from one number at a time, or from two. It is cheap, and leaves little to be counted.
import type { Cell } from "../grid.ts";
import { type Clue, cluesByCell } from "./position.ts";

export interface Deduced {
  /** Each list is in the order of discovery, so the easiest come first. */
  safe: Cell[];
  mines: Cell[];
  /** The clues that are left, less the cells above. */
  rest: Clue[];
}

/**
 * When `clue` needs as many more mines than `other` as it has cells of its own, those cells are mines
 * and the cells that only `other` has are safe. Two numbers can prove nothing else that one cannot.
 */
export function compare(clue: Clue, other: Clue): { mines: Cell[]; safe: Cell[] } | null {
  if (clue.need < other.need) return null;
  const mines = clue.cells.filter((cell) => !other.cells.includes(cell));
  if (clue.need - other.need !== mines.length) return null;
  return { mines, safe: other.cells.filter((cell) => !clue.cells.includes(cell)) };
}

/** Reads up to `atOnce` numbers together until nothing more follows. `null` if they contradict. */
export function deduce(given: readonly Clue[], atOnce: 1 | 2): Deduced | null {
  const clues = given.map(({ cell, need, cells }) => ({ cell, need, cells: [...cells], isCompared: false }));
  const byCell = cluesByCell(clues);
  const safe: Cell[] = [];
  const mines: Cell[] = [];
  const toRead = [...clues];
  const toCompare = [...clues];

  const settle = (cell: Cell, isMine: boolean): void => {
    (isMine ? mines : safe).push(cell);
    for (const clue of byCell.get(cell)!) {
      clue.cells.splice(clue.cells.indexOf(cell), 1);
      if (isMine) clue.need--;
      toRead.push(clue);
      if (clue.isCompared) toCompare.push(clue);
      clue.isCompared = false;
    }
  };

  const compareAround = (clue: Clue): void => {
    for (const shared of clue.cells) {
      for (const other of byCell.get(shared)!) {
        if (other === clue) continue;
        for (const found of [compare(clue, other), compare(other, clue)]) {
          if (!found || found.mines.length + found.safe.length === 0) continue;
          for (const cell of found.mines) settle(cell, true);
          for (const cell of found.safe) settle(cell, false);
          return;
        }
      }
    }
  };

  for (let read = 0, compared = 0; ;) {
    if (read < toRead.length) {
      const { need, cells } = toRead[read++]!;
      if (need < 0 || need > cells.length) return null;
      if (need === 0 || need === cells.length) while (cells.length > 0) settle(cells[0]!, need > 0);
    } else if (atOnce === 2 && compared < toCompare.length) {
      const clue = toCompare[compared++]!;
      const before = toRead.length;
      clue.isCompared = true;
      compareAround(clue);
      // A find cuts the comparing short, so the clue needs another turn even if it has not changed.
      if (toRead.length > before && clue.isCompared) toCompare.push(clue);
    } else {
      return { safe, mines, rest: clues.filter(({ cells }) => cells.length > 0) };
    }
  }
}
