import type { Seat, Strength } from "../../core/game.ts";
import type { Random } from "../../core/random.ts";
import { type Board, isFlagged } from "./board.ts";
import { placeOf } from "./grid.ts";
import type { MinesAction } from "./rules.ts";
import { chooseCell } from "./solver/choose.ts";

/** Trusts no flag, and takes one off when it covers the cell to open. */
export function bot(board: Board, _seat: Seat, strength: Strength, random: Random): MinesAction | null {
  if (board.end) return null;
  const cell = chooseCell(board, strength, random);
  const place = placeOf(board, cell);
  return isFlagged(board, cell) ? { type: "flag", ...place, on: false } : { type: "open", ...place };
}
