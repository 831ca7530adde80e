import type { Random, Seat, Strength } from "../../index.ts";
import type { MinesAction } from "./actions.ts";
import { BLAST_REACH, type Board, type Duel, isCovered, isFlagged, isToMove, mayBlast } from "./board.ts";
import { allCells, type Cell, neighbours, placeOf } from "./grid.ts";
import { chooseCell, chooseMine } from "./solver/choose.ts";

const PACES = { weak: 1600, fair: 1000, strong: 500 };
/** How far behind a bot lets itself fall before it blasts. */
const BLAST_AT = 4;

/** Trusts no flag, and takes one off when it covers the cell to open. */
export function bot(board: Board, seat: Seat, strength: Strength, random: Random): MinesAction | null {
  if (!isToMove(board, seat)) return null;
  if (board.duel) return hunt(board, board.duel, strength, random);
  const cell = chooseCell(board, strength, random);
  const place = placeOf(board, cell);
  return isFlagged(board, cell) ? { type: "flag", ...place, on: false } : { type: "open", ...place };
}

function hunt(board: Board, duel: Duel, strength: Strength, random: Random): MinesAction {
  const { turn, seat, sides, goal } = duel;
  const [behind = 0, ahead = 0] = sides.map(({ found }) => found).sort((a, b) => a - b);
  if (
    strength === "weak" ||
    !mayBlast(duel, seat) ||
    (ahead - behind < BLAST_AT && goal - ahead > BLAST_AT)
  ) {
    return { type: "open", ...placeOf(board, chooseMine(board, strength, random)), turn };
  }
  const coveredAround = (cell: Cell): number =>
    neighbours(board, cell, BLAST_REACH).filter((other) => isCovered(board, other)).length;
  const middles = allCells(board).filter((cell) => isCovered(board, cell));
  const best = middles.reduce((a, b) => (coveredAround(b) > coveredAround(a) ? b : a));
  return { type: "blast", ...placeOf(board, best), turn };
}

/** Where speed counts, a stronger bot is also a quicker one. */
export function botPace(board: Board, strength: Strength): number {
  return board.race ? PACES[strength] : PACES.fair;
}
