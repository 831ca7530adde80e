import { publicRandom, type Seat } from "../../../shared/index.ts";
import { type Board, EXPLODED, faceOf, numberOn } from "../../../shared/games/mines/board.ts";
import { type Cell, placeOf } from "../../../shared/games/mines/grid.ts";
import { isMine } from "../../../shared/games/mines/layout.ts";
import { TILES } from "../../../shared/games/mines/tiles.ts";
import { SEAT_COLOURS } from "../../engine/index.ts";
import type { Hand } from "./hand.ts";

/** A prime, so that the pattern lines up with no board's rows. */
const DECOR_PERIOD = 509;

export function grassTile(board: Board, cell: Cell): number {
  const { x, y } = placeOf(board, cell);
  return TILES.grass + ((x + y) % 2);
}

/** Gives the tiles that draw a cell, lowest first. Tufts and pebbles come from the public seed. */
export function cellLooks(commitment: string, hand: Hand, own: Seat): (board: Board, cell: Cell) => number[] {
  const random = publicRandom(commitment, 0, "decor");
  const decor = Array.from({ length: DECOR_PERIOD }, () => random.below(18));

  return (board, cell) => {
    const whim = decor[cell % DECOR_PERIOD] ?? 0;
    const { x, y } = placeOf(board, cell);
    const number = numberOn(board, cell);
    if (number !== null) {
      const tiles = [TILES.ground + ((x + y) % 2)];
      if (x === 0 || numberOn(board, cell - 1) === null) tiles.push(TILES.shadeLeft);
      if (y === 0 || numberOn(board, cell - board.width) === null) tiles.push(TILES.shadeTop);
      if (number > 0) tiles.push(TILES.digits + number - 1);
      else if (whim < 3) tiles.push(TILES.pebbles + whim);
      return tiles;
    }
    const grass = grassTile(board, cell);
    const flag = TILES.flags + ((board.flags[cell] ?? own) % SEAT_COLOURS.length);
    if (faceOf(board, cell) === EXPLODED)
      return board.duel ? [TILES.pressed, flag] : [TILES.crater, TILES.mine];

    const { end } = board;
    const holdsMine = end !== null && isMine(end.layout, cell);
    if (end?.result === "won" && !board.duel) return [grass, TILES.flowers + (whim % 3)];
    if (hand.hasFlag(cell)) {
      const isWrong = end ? !holdsMine : board.wrongFlags.includes(cell);
      return isWrong ? [grass, flag, TILES.cross] : [grass, flag];
    }
    if (holdsMine) return [grass, TILES.mine];
    if (hand.isPressed(cell)) return [TILES.pressed];
    return whim < 3 ? [grass, TILES.tufts + whim] : [grass];
  };
}
