import { allCells, neighbours, type Size } from "./grid.ts";
import { isMine, type Layout } from "./layout.ts";

export interface Difficulty {
  /** The fewest clicks that clear the board without chords: one an opening, one for each cell outside them. */
  threeBV: number;
  /** Connected regions of zeros. */
  openings: number;
}

/** With `isOpen`, only the part of the board that has been cleared counts. */
export function difficultyOf(
  size: Size,
  layout: Layout,
  isOpen: (cell: number) => boolean = () => true,
): Difficulty {
  const cells = allCells(size);
  const safe = cells.filter((cell) => !isMine(layout, cell) && isOpen(cell));
  const zeros = new Set(safe);
  for (const mine of cells.filter((cell) => isMine(layout, cell))) {
    for (const cell of neighbours(size, mine)) zeros.delete(cell);
  }

  const opened = new Set<number>();
  let openings = 0;
  for (const zero of zeros) {
    if (opened.has(zero)) continue;
    openings++;
    opened.add(zero);
    // A work list and not a recursion, as one opening can have 65,000 cells.
    const waiting = [zero];
    for (const cell of waiting) {
      for (const next of neighbours(size, cell)) {
        if (!opened.has(next) && zeros.has(next)) waiting.push(next);
        opened.add(next);
      }
    }
  }
  return { threeBV: openings + safe.length - opened.size, openings };
}
