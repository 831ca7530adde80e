// The moves on one board, the same in co-op and in each lane of a race.
import { reject, type Rejection, type Seat } from "../../index.ts";
import type { MinesAction } from "./actions.ts";
import { type Board, type BoardEvent, isCovered, isFlagged, isMarked, numberOn, type Run } from "./board.ts";
import { type Cell, cellAt, isOnBoard, neighbours } from "./grid.ts";
import { isMine, minesAround } from "./layout.ts";
import { uncover } from "./region.ts";
import type { Hint } from "./solver/hint.ts";
import type { MinesState, MinesTurn } from "./state.ts";

/** A board, and the way to change it. */
export interface Field {
  state: MinesState;
  board: Board;
  emit(event: BoardEvent): void;
}

const ALREADY_OPEN = reject("already-open", "That cell is open already.");

export function unlessOnBoard(board: Board, action: MinesAction): Rejection | undefined {
  if (!("x" in action) || isOnBoard(board, action.x, action.y)) return undefined;
  return reject("off-the-board", `x goes from 0 to ${board.width - 1}, and y from 0 to ${board.height - 1}.`);
}

/** The cells that an open would dig. */
export function openable(board: Board, cell: Cell): Cell[] | Rejection {
  if (isFlagged(board, cell)) return reject("flagged", "That cell has a flag. Take the flag off first.");
  return isCovered(board, cell) ? [cell] : ALREADY_OPEN;
}

/** Chording opens the unflagged neighbours of a number whose mines are all accounted for. */
export function chordable(board: Board, cell: Cell): Cell[] | Rejection {
  const number = numberOn(board, cell);
  if (number === null) return reject("not-open", "Only an open number can be chorded.");
  const around = neighbours(board, cell);
  const covered = around.filter((other) => isCovered(board, other));
  if (covered.length === 0) return reject("nothing-to-open", "Nothing is left to open around that cell.");
  if (around.filter((other) => isMarked(board, other)).length !== number) {
    return reject("flags-do-not-match", `That ${number} needs exactly ${number} marked around it.`);
  }
  return covered;
}

/** `lay` is called before the first cell is dug, and can refuse. */
export function move(
  field: Field,
  action: MinesAction,
  turn: MinesTurn,
  lay?: (first: Cell) => Rejection | void,
): Rejection | void {
  const { board, state } = field;
  const seat = turn.seat as Seat;
  if (action.type === "blast") return reject("duel-only", "Only a duel has blasts.");
  if (action.type === "hint") return field.emit({ type: "hinted", seat, hint: turn.prepared as Hint });
  const cell = cellAt(board, action.x, action.y);
  if (action.type === "flag") return flag(field, cell, action.on, seat);

  const cells = action.type === "open" ? openable(board, cell) : chordable(board, cell);
  if (!Array.isArray(cells)) return cells;
  return (state.layout === "" ? lay?.(cell) : undefined) ?? dig(field, cell, cells, turn);
}

/** Asking for what is so already succeeds, so two players who flag one cell both get their way. */
function flag(field: Field, cell: Cell, on: boolean, seat: Seat): Rejection | void {
  const flagged = isFlagged(field.board, cell);
  if (!flagged && !isCovered(field.board, cell)) return ALREADY_OPEN;
  if (flagged !== on) field.emit({ type: "flagged", seat, cell, on });
}

/** Opens covered cells. Each mine among them costs a life. */
export function dig(field: Field, from: Cell, cells: Cell[], turn: MinesTurn): void {
  const { board, state } = field;
  if (board.startedAt === null) field.emit({ type: "clock-started", at: turn.time });
  const safe = cells.filter((cell) => !isMine(state.layout, cell));
  const hit = cells.filter((cell) => isMine(state.layout, cell));
  if (safe.length > 0) field.emit({ type: "opened", seat: turn.seat, from, runs: uncovered(field, safe) });
  if (hit.length > 0 && !cells.includes(from)) showWrongFlags(field, from);
  hit.slice(0, board.lives).forEach((cell, i) => {
    field.emit({
      type: "exploded",
      seat: turn.seat as Seat,
      cell,
      also: i > 0 || safe.length > 0 || undefined,
    });
  });
  if (board.lives === 0 && !state.config.classic)
    field.emit({ type: "reviewed", hadSafeMove: turn.prepared === true });
}

export function resultOf(board: Board): "won" | "lost" | null {
  return board.lives === 0 ? "lost" : board.safeLeft === 0 ? "won" : null;
}

function uncovered({ board, state: { config, layout } }: Field, safe: Cell[]): Run[] {
  if (!config.classic) return uncover(board, layout, safe);
  return safe.map((cell) => [cell, String(minesAround(board, layout, cell))]);
}

function showWrongFlags(field: Field, chorded: Cell): void {
  const { board, state } = field;
  const cells = neighbours(board, chorded).filter(
    (cell) => isFlagged(board, cell) && !isMine(state.layout, cell) && !board.wrongFlags.includes(cell),
  );
  if (cells.length > 0) field.emit({ type: "misflagged", cells });
}
