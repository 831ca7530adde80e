import { Random } from "../../../shared/core/random.ts";
import { seedFromText } from "../../../shared/core/seed.ts";
import { writeTextGrid } from "../../../shared/games/mines/formats/text-grid.ts";
import { allCells, placeOf } from "../../../shared/games/mines/grid.ts";
import { type Cell, layCells, type Move, neighbours, play } from "./plain-rules.ts";

export const SEATS = 4;
/** The advanced board: 115 mines in 24×24. */
export const SIDE = 24;
const DENSITY = 115 / (SIDE * SIDE);

export interface RoomPlan {
  /** A text grid. */
  board: string;
  /** They all succeed, and never end the match. */
  moves: Iterator<Move, never>;
}

/** Three opens to each flag. When only the last safe cells are left, flags come off and go on again. */
export function planRoom(index: number, side = SIDE): RoomPlan {
  const size = { width: side, height: side };
  const order = new Random(seedFromText("bench"), `room ${index}`).sample(allCells(size), side * side);
  const mined = order.splice(0, Math.round(DENSITY * side * side));
  const board = writeTextGrid({ ...size, mines: mined });
  function* moves(): Iterator<Move, never> {
    const cells = layCells(board);
    // One safe cell that no region reaches stays covered.
    const spared = order.findLast((i) =>
      [cells[i] as Cell, ...neighbours(cells, side, cells[i] as Cell)].every(
        (cell) => cell.mine || cell.around > 0,
      ),
    );
    const opens = order.filter((cell) => cell !== spared).toReversed();
    for (let turn = 0, flags = 0; ; turn++) {
      while (cells[opens.at(-1) ?? -1]?.open) opens.pop();
      const opened = turn % 4 === 3 ? undefined : opens.pop();
      const cell = opened ?? (mined[flags++ % mined.length] as number);
      const place = placeOf(size, cell);
      const move: Move =
        opened === undefined
          ? { type: "flag", ...place, on: !cells[cell]?.flag }
          : { type: "open", ...place };
      play(cells, side, move);
      yield move;
    }
  }
  return { board, moves: moves() };
}
