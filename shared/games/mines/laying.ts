// When and where the mines are laid.
import { reject, type Rejection, type Streams } from "../../index.ts";
import { readBoardText } from "./formats/board-text.ts";
import { allCells, type Cell, type Size } from "./grid.ts";
import { isMine, type Layout, layMines, layoutOf, minesAround } from "./layout.ts";
import type { MinesState, MinesTurn } from "./state.ts";

/**
 * The first cell shapes the board, so where all must get one board, the seed has to choose that too.
 * Call it once in a turn: a second call would go on in the stream, and give another cell.
 */
export function drawnStart({ width, height }: Size, random: Streams): Cell {
  return random("start").below(width * height);
}

export function laysAtStart({ config }: MinesState): boolean {
  return config.seed !== undefined || config.mode !== "coop" || config.board !== undefined;
}

/** Lays the mines around a safe first cell. A no-guess board has been made beforehand, or could not be. */
export function layAround(state: MinesState, first: Cell, turn: MinesTurn): Rejection | void {
  const { board, config } = state;
  const layout = config.noGuess
    ? (turn.prepared as Layout | null)
    : layMines(board, board.mines, first, turn.random("board"));
  if (layout !== null) return turn.emit({ type: "mined", layout });
  return reject(
    "no-such-board",
    `No board of ${board.width}×${board.height} with ${board.mines} mines was found that needs no guess. Choose fewer mines.`,
  );
}

/** A layout that spares no first cell: the given board, or mines anywhere. */
export function unshapedLayout({ board, config }: MinesState, turn: MinesTurn): Layout {
  if (config.board !== undefined) return layoutOf(board, readBoardText(config.board).plan.mines);
  return layoutOf(board, turn.random("board").sample(allCells(board), board.mines));
}

export function layAtStart(state: MinesState, drawn: Cell, turn: MinesTurn): Rejection | void {
  if (state.config.board === undefined && !state.config.classic) return layAround(state, drawn, turn);
  turn.emit({ type: "mined", layout: unshapedLayout(state, turn) });
}

/** The cell that is opened for the players. A race on a given board that names none gets a zero, if it has one. */
export function startCell(
  { board, config, layout }: MinesState,
  drawn: Cell,
  random: Streams,
): Cell | undefined {
  if (config.board === undefined) return drawn;
  const { start } = readBoardText(config.board).plan;
  if (start !== undefined || config.mode !== "race") return start;
  const safe = allCells(board).filter((cell) => !isMine(layout, cell));
  const zeros = safe.filter((cell) => minesAround(board, layout, cell) === 0);
  return random("start").pick(zeros.length > 0 ? zeros : safe);
}
