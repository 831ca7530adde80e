import { EXPLODED } from "../board.ts";
import { coveredCells, type Position, possible, puzzleOf } from "./position.ts";
import { weigh } from "./weigh.ts";

export type { Position } from "./position.ts";

/** A fraction of a second, and far more than a position from ordinary play needs. */
export const MOST_STEPS = 40_000_000;

export interface Odds {
  /** The chance of a mine in each cell, in reading order: 0 for an open cell and 1 for a known mine. */
  risks: number[];
  /** False when the steps ran out. A risk of 0 or 1 is still proven, and the others are estimates. */
  exact: boolean;
}

/** Takes every layout that fits the position to be equally likely. Throws if none does. */
export function oddsOf(position: Position, steps: number = MOST_STEPS): Odds {
  const weighed = possible(weigh(puzzleOf(position), { steps }));
  const risks = Array.from(position.rows.join(""), (face): number => (face === EXPLODED ? 1 : 0));
  for (const cell of coveredCells(position)) risks[cell] = weighed.risks.get(cell) ?? weighed.elsewhere!;
  return { risks, exact: weighed.exact };
}
