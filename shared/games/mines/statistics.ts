import { type Board, elapsed, numberOn } from "./board.ts";
import { difficultyOf } from "./three-bv.ts";

export interface Statistics {
  threeBV: number;
  /** The part of the 3BV that was cleared. The rates count only that. */
  solved: number;
  perSecond: number;
  /** 3BV over clicks; a chord or a flag is one click. */
  efficiency: number;
}

/** For a board that has ended. A rate over no time or no clicks is 0. */
export function statisticsOf(board: Board): Statistics {
  const layout = board.end?.layout ?? "";
  const solved = difficultyOf(board, layout, (cell) => numberOn(board, cell) !== null).threeBV;
  const clicks = board.tallies.reduce((sum, tally) => sum + tally.clicks, 0);
  const over = (divisor: number): number => (divisor === 0 ? 0 : solved / divisor);
  return {
    threeBV: difficultyOf(board, layout).threeBV,
    solved,
    perSecond: over(elapsed(board, 0) / 1000),
    efficiency: over(clicks),
  };
}
