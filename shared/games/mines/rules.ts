import { z } from "zod";
import { reject, type Rejection, type Seat, type SystemInput, type Turn } from "../../core/game.ts";
import {
  type Board,
  type BoardEvent,
  evolveBoard,
  isCovered,
  isFlagged,
  isMarked,
  numberOn,
  type Run,
} from "./board.ts";
import type { MinesConfig } from "./config.ts";
import { readBoardText } from "./formats/board-text.ts";
import { allCells, type Cell, cellAt, isOnBoard, neighbours } from "./grid.ts";
import { isMine, type Layout, layMines, layoutOf, minesAround } from "./layout.ts";
import { uncover } from "./region.ts";

const MOST_DEFAULT_LIVES = 5;

const place = { x: z.int().min(0), y: z.int().min(0) };

export const minesAction = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("open"), ...place }),
  z.strictObject({ type: z.literal("flag"), ...place, on: z.boolean() }),
  z.strictObject({ type: z.literal("chord"), ...place }),
]);
export type MinesAction = z.output<typeof minesAction>;

export interface MinesState {
  config: MinesConfig;
  board: Board;
  /** The secret. Empty until the mines are laid. */
  layout: Layout;
}

export type MinesEvent = BoardEvent | { type: "mined"; layout: Layout };

type MinesTurn = Turn<MinesEvent>;

export function evolve(state: MinesState, event: MinesEvent): void {
  if (event.type === "mined") state.layout = event.layout;
  else evolveBoard(state.board, event);
}

export function decide(
  state: MinesState,
  input: MinesAction | SystemInput,
  turn: MinesTurn,
): Rejection | void {
  const seat = turn.seat as Seat;
  switch (input.type) {
    case "@start":
      return start(state, input.seats, turn);
    case "@join":
      return turn.emit({ type: "joined", seat });
    case "@leave":
    case "@away":
    case "@back":
    case "@deadline":
      return;
    default:
      return move(state, input, seat, turn);
  }
}

function start(state: MinesState, seats: Seat[], turn: MinesTurn): void {
  const { config, board } = state;
  const lives = config.classic ? 1 : (config.lives ?? Math.min(seats.length, MOST_DEFAULT_LIVES));
  turn.emit({ type: "began", seats, lives });
  if (config.board !== undefined) {
    const { plan } = readBoardText(config.board);
    turn.emit({ type: "mined", layout: layoutOf(board, plan.mines) });
    if (plan.start !== undefined && !config.classic) dig(state, plan.start, [plan.start], turn);
  } else if (config.classic) {
    const anywhere = turn.random("board").sample(allCells(board), board.mines);
    turn.emit({ type: "mined", layout: layoutOf(board, anywhere) });
  } else if (config.seed !== undefined) {
    // The first cell shapes the board, so a seed has to choose that too.
    const cell = turn.random("start").below(board.width * board.height);
    dig(state, cell, [cell], turn);
  }
}

function move(state: MinesState, action: MinesAction, seat: Seat, turn: MinesTurn): Rejection | void {
  const { board } = state;
  if (!isOnBoard(board, action.x, action.y)) {
    return reject(
      "off-the-board",
      `x goes from 0 to ${board.width - 1}, and y from 0 to ${board.height - 1}.`,
    );
  }
  if (state.config.classic && action.type !== "open") {
    return reject("open-only", "The classic rules have no flags and no chords.");
  }
  const cell = cellAt(board, action.x, action.y);
  switch (action.type) {
    case "open":
      return open(state, cell, turn);
    case "flag":
      return flag(board, cell, action.on, seat, turn);
    case "chord":
      return chord(state, cell, turn);
  }
}

function open(state: MinesState, cell: Cell, turn: MinesTurn): Rejection | void {
  if (isFlagged(state.board, cell))
    return reject("flagged", "That cell has a flag. Take the flag off first.");
  if (!isCovered(state.board, cell)) return reject("already-open", "That cell is open already.");
  dig(state, cell, [cell], turn);
}

/** Asking for what is so already succeeds, so two players who flag one cell both get their way. */
function flag(board: Board, cell: Cell, on: boolean, seat: Seat, turn: MinesTurn): Rejection | void {
  const flagged = isFlagged(board, cell);
  if (!flagged && !isCovered(board, cell)) return reject("already-open", "That cell is open already.");
  if (flagged !== on) turn.emit({ type: "flagged", seat, cell, on });
}

/** Chording opens the unflagged neighbours of a number whose mines are all accounted for. */
function chord(state: MinesState, cell: Cell, turn: MinesTurn): Rejection | void {
  const { board } = state;
  const number = numberOn(board, cell);
  if (number === null) return reject("not-open", "Only an open number can be chorded.");
  const around = neighbours(board, cell);
  const covered = around.filter((other) => isCovered(board, other));
  if (covered.length === 0) return reject("nothing-to-open", "Nothing is left to open around that cell.");
  if (around.filter((other) => isMarked(board, other)).length !== number) {
    return reject("flags-do-not-match", `That ${number} needs exactly ${number} marked around it.`);
  }
  dig(state, cell, covered, turn);
}

/** Opens covered cells. Each mine among them costs a life. */
function dig(state: MinesState, from: Cell, cells: Cell[], turn: MinesTurn): void {
  const { board } = state;
  if (state.layout === "") {
    turn.emit({ type: "mined", layout: layMines(board, board.mines, from, turn.random("board")) });
  }
  if (board.startedAt === null) turn.emit({ type: "clock-started", at: turn.time });

  const { layout } = state;
  const safe = cells.filter((cell) => !isMine(layout, cell));
  const hit = cells.filter((cell) => isMine(layout, cell));
  if (safe.length > 0) turn.emit({ type: "opened", seat: turn.seat, from, runs: uncovered(state, safe) });
  if (hit.length > 0 && !cells.includes(from)) showWrongFlags(state, from, turn);
  for (const cell of hit.slice(0, board.lives))
    turn.emit({ type: "exploded", seat: turn.seat as Seat, cell });

  if (board.lives === 0) turn.emit({ type: "ended", result: "lost", at: turn.time, layout });
  else if (board.safeLeft === 0) turn.emit({ type: "ended", result: "won", at: turn.time, layout });
}

function uncovered({ config, board, layout }: MinesState, safe: Cell[]): Run[] {
  if (!config.classic) return uncover(board, layout, safe);
  return safe.map((cell) => [cell, String(minesAround(board, layout, cell))]);
}

function showWrongFlags({ board, layout }: MinesState, chorded: Cell, turn: MinesTurn): void {
  const cells = neighbours(board, chorded).filter(
    (cell) => isFlagged(board, cell) && !isMine(layout, cell) && !board.wrongFlags.includes(cell),
  );
  if (cells.length > 0) turn.emit({ type: "misflagged", cells });
}
