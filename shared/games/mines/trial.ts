import type { Trial } from "../../testing.ts";
import { numberOn, EXPLODED, faceOf } from "./board.ts";
import { allCells, type Cell, neighbours } from "./grid.ts";
import { isMine, layoutOf } from "./layout.ts";
import { boardOf, type MinesState } from "./state.ts";

export const minesTrial: Trial<MinesState> = {
  configs: [
    {},
    { level: "easy", lives: 3 },
    { level: "beginner", seed: "trial" },
    { width: 9, height: 4, mines: 8, lives: 9 },
    { width: 1, height: 7, mines: 2 },
    { board: "....*\n.*...\n.....\n*...*", lives: 2 },
    { board: "5x4:2,2,u0a011", lives: 2 },
    { level: "easy", classic: true, seed: "trial" },
    { level: "beginner", noGuess: true },
    { mode: "race", level: "easy", noGuess: true, lives: 2 },
    { mode: "race", board: "....*\n.*...\n.....\n*...*" },
    { mode: "duel" },
  ],
  matches: 6,

  /** Shuffles the mines under the covered cells that touch no number. */
  disguise(state, viewer, random) {
    const { layout } = state;
    const board = boardOf(state, viewer);
    if (layout === "") return;
    const isUnknown = (cell: Cell): boolean =>
      faceOf(board, cell) !== EXPLODED &&
      [cell, ...neighbours(board, cell)].every((near) => numberOn(board, near) === null);
    const known = allCells(board).filter((cell) => isMine(layout, cell) && !isUnknown(cell));
    const moved = random.sample(allCells(board).filter(isUnknown), board.mines - known.length);
    state.layout = layoutOf(board, [...known, ...moved]);
  },
};
