import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { Table } from "../../shared/core/testing/table.ts";
import { isCovered } from "../../shared/games/mines/board.ts";
import { writeTextGrid } from "../../shared/games/mines/formats/text-grid.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { allCells, placeOf } from "../../shared/games/mines/grid.ts";
import type { MinesAction } from "../../shared/games/mines/actions.ts";

export const SIZE = { width: 24, height: 24 };
export const SEATS = 4;

type Move = Extract<MinesAction, { type: "open" | "flag" }>;

export interface RoomPlan {
  config: { board: string };
  moves: Move[];
}

/** A 24×24 board with 115 mines, and moves on it that all succeed: three opens to each flag. */
export function planRoom(index: number, count: number): RoomPlan {
  const random = new Random(seedFromText("bench"), `room ${index}`);
  const cells = random.sample(allCells(SIZE), SIZE.width * SIZE.height);
  const [mined, safe] = [cells.slice(0, 115), cells.slice(115)];
  const config = { board: writeTextGrid({ ...SIZE, mines: mined }) };
  const table = new Table(mines, config, SEATS);
  const moves = Array.from({ length: count }, (_, i): Move => {
    const cell = (i % 4 === 3 ? mined : safe).find((other) => isCovered(table.state.board, other));
    if (cell === undefined) throw new Error(`The board has fewer than ${count} moves in it.`);
    const place = placeOf(SIZE, cell);
    const move: Move = i % 4 === 3 ? { type: "flag", ...place, on: true } : { type: "open", ...place };
    table.act(move);
    return move;
  });
  return { config, moves };
}
