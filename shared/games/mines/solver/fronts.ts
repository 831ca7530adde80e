// Splits clues into fronts that share no cell, and puts each in an order that is cheap to count.
import type { Cell } from "../grid.ts";
import { type Clue, cluesByCell } from "./position.ts";

/** Cells that appear in the very same clues. Only the number of mines among them matters. */
export interface Patch {
  cells: Cell[];
  clues: Clue[];
}

export type Front = Patch[];

function patchesByClue(clues: readonly Clue[]): Map<Clue, Patch[]> {
  const byClue = new Map<Clue, Patch[]>(clues.map((clue) => [clue, []]));
  for (const [cell, around] of cluesByCell(clues)) {
    const twin = byClue
      .get(around[0]!)!
      .find((patch) => patch.clues.length === around.length && patch.clues.every((c, i) => c === around[i]));
    if (twin) twin.cells.push(cell);
    else {
      const patch = { cells: [cell], clues: around };
      for (const clue of around) byClue.get(clue)!.push(patch);
    }
  }
  return byClue;
}

/** How far back among the half-done clues to look for the next. More could not be counted anyway. */
const MOST_HALF_DONE = 32;

/**
 * Counting costs more with every clue that is half done, so the order always finishes the clue that
 * has the fewest patches to go.
 */
export function frontsOf(clues: readonly Clue[]): Front[] {
  const toGo = patchesByClue(clues);
  const begun = new Set<Clue>();
  const fronts: Front[] = [];
  for (const first of clues) {
    if (begun.has(first)) continue;
    begun.add(first);
    const front: Front = [];
    const halfDone = [first];
    while (halfDone.length > 0) {
      let best = halfDone.length - 1;
      for (let i = best - 1; i >= Math.max(0, halfDone.length - MOST_HALF_DONE); i--) {
        if (toGo.get(halfDone[i]!)!.length < toGo.get(halfDone[best]!)!.length) best = i;
      }
      const patches = toGo.get(halfDone.splice(best, 1)[0]!)!;
      while (patches.length > 0) {
        const patch = patches[0]!;
        front.push(patch);
        for (const clue of patch.clues) {
          const left = toGo.get(clue)!;
          left.splice(left.indexOf(patch), 1);
          if (!begun.has(clue)) halfDone.push(clue);
          begun.add(clue);
        }
      }
    }
    fronts.push(front);
  }
  return fronts;
}
