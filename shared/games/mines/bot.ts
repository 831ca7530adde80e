import type { Seat, Strength } from "../../core/game.ts";
import type { Random } from "../../core/random.ts";
import { type Board, EXPLODED, faceOf, isFlagged, numberOn } from "./board.ts";
import { allCells, type Cell, neighbours, placeOf } from "./grid.ts";
import type { MinesAction } from "./rules.ts";

/** Reads one number at a time, trusts no flag, and guesses when that shows no safe cell. */
export function bot(board: Board, _seat: Seat, _strength: Strength, random: Random): MinesAction | null {
  if (board.end) return null;
  const cells = allCells(board);
  const closed = (cell: Cell): boolean => numberOn(board, cell) === null;
  const clues = cells.flatMap((cell) => {
    const number = numberOn(board, cell);
    return number ? [{ number, around: neighbours(board, cell).filter(closed) }] : [];
  });

  const mines = new Set(cells.filter((cell) => faceOf(board, cell) === EXPLODED));
  for (const { number, around } of clues) {
    if (around.length === number) for (const cell of around) mines.add(cell);
  }
  const safe = clues
    .filter(({ number, around }) => around.filter((cell) => mines.has(cell)).length === number)
    .flatMap(({ around }) => around.filter((cell) => !mines.has(cell)));

  const cell = random.pick(
    safe.length > 0 ? safe : cells.filter((other) => closed(other) && !mines.has(other)),
  );
  const place = placeOf(board, cell);
  return isFlagged(board, cell) ? { type: "flag", ...place, on: false } : { type: "open", ...place };
}
