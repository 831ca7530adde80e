import type { Cell } from "../grid.ts";
import { MOST_STEPS } from "./odds.ts";
import { coveredCells, isUntouched, type Position, possible, puzzleOf } from "./position.ts";
import { type Proof, proofByCount, proofByMany, proofByOneOrTwo } from "./proof.ts";
import { provenBy, weigh } from "./weigh.ts";

export interface Hint {
  cell: Cell;
  /** The chance that the cell is a mine. */
  risk: number;
  /** False for a guess when the steps ran out: the risk is an estimate, and a safe cell may exist. */
  exact: boolean;
  /**
   * The cell is proven safe by one `number`, by several `numbers`, or with the mine `count`. A `guess` is
   * the cell of least risk. `first` is for a board on which nothing is open.
   */
  reason: "first" | "number" | "numbers" | "count" | "guess";
  /** Open numbers that are enough for the proof. */
  clues: Cell[];
  /** Covered cells that the proof shows to be mines. */
  mines: Cell[];
}

/** The simplest safe move, or else the least risky. The position must have a covered cell. */
export function hintFor(position: Position): Hint {
  const puzzle = puzzleOf(position);
  if (puzzle.covered === 0) throw new RangeError("No cell is left to open.");
  if (isUntouched(position, puzzle)) {
    const cell = (position.height >> 1) * position.width + (position.width >> 1);
    return { cell, risk: puzzle.mines / puzzle.covered, exact: true, reason: "first", clues: [], mines: [] };
  }

  const short = proofByOneOrTwo(puzzle.clues);
  if (short) return safeHint(short, short.clues.length === 1 ? "number" : "numbers");

  const proven = possible(provenBy(puzzle.clues, { steps: MOST_STEPS }));
  if (proven.safe.length > 0)
    return safeHint(proofByMany(puzzle.clues, proven, { steps: MOST_STEPS }), "numbers");

  const { risks, elsewhere, exact } = possible(weigh(puzzle, { steps: MOST_STEPS }));
  const riskAt = (cell: Cell): number => risks.get(cell) ?? elsewhere!;
  const cell = coveredCells(position).reduce((best, other) => (riskAt(other) < riskAt(best) ? other : best));
  if (riskAt(cell) === 0) return safeHint(proofByCount(puzzle, cell, risks, { steps: MOST_STEPS }), "count");
  return { cell, risk: riskAt(cell), exact, reason: "guess", clues: [], mines: [] };
}

function safeHint({ cell, clues, mines }: Proof, reason: Hint["reason"]): Hint {
  const inOrder = (cells: Cell[]): Cell[] => cells.toSorted((a, b) => a - b);
  return {
    cell,
    risk: 0,
    exact: true,
    reason,
    clues: inOrder(clues.map((clue) => clue.cell)),
    mines: inOrder(mines),
  };
}

/** Whether some covered cell can be proven safe. */
export function hasSafeCell(position: Position): boolean {
  const puzzle = puzzleOf(position);
  if (proofByOneOrTwo(puzzle.clues)) return true;
  const { risks, elsewhere } = possible(weigh(puzzle, { steps: MOST_STEPS }));
  return elsewhere === 0 || [...risks.values()].includes(0);
}
