// The board as players see it, and the events that change it. Nothing in this file is secret.
import type { GameTime, Seat } from "../../index.ts";
import type { Dimensions } from "./config.ts";
import { type Cell, placeOf } from "./grid.ts";
import type { Layout } from "./layout.ts";
import type { Hint } from "./solver/hint.ts";

export const COVERED = ".";
export const FLAG = "F";
export const EXPLODED = "*";

export interface Tally {
  seat: Seat;
  opened: number;
  exploded: number;
  clicks: number;
}

/** All that others know of a racer until the end. */
export interface Runner {
  seat: Seat;
  safeLeft: number;
  lives: number;
  /** `away` is for one whom the race stopped waiting for. */
  result: "won" | "lost" | "left" | "kicked" | "away" | null;
  /** When the result came. */
  at: GameTime | null;
}

export interface Race {
  startsAt: GameTime;
  endsAt: GameTime;
  runners: Runner[];
}

export interface Duel {
  /** Counts the moves, so that a stale one can be refused. */
  turn: number;
  /** Whose turn it is, and until when. */
  seat: Seat;
  due: GameTime;
  /** The mines that win. */
  goal: number;
  sides: { seat: Seat; found: number; hasBlast: boolean }[];
  winner: Seat | null;
  /** Whom the leader removed. That calls the duel off, with no winner. */
  kicked?: Seat;
}

/** A blast uncovers this many cells to each side of its middle. */
export const BLAST_REACH = 2;

/** The side that is behind may blast, once. */
export function mayBlast({ sides }: Duel, seat: Seat | null): boolean {
  const own = sides.find((side) => side.seat === seat);
  return own !== undefined && own.hasBlast && sides.some((side) => side.found > own.found);
}

/** Whether this seat's move could be taken now, as far as time and turn go. */
export function isToMove(board: Board, seat: Seat | null): boolean {
  if (seat === null || board.end) return false;
  if (board.race)
    return (
      board.startedAt !== null && board.race.runners.some((runner) => runner.seat === seat && !runner.result)
    );
  return board.duel ? board.duel.seat === seat : true;
}

export interface Board extends Dimensions {
  /** A string a row and a character a cell: `.` covered, `F` flag, `0` to `8` open, `*` exploded. */
  rows: string[];
  /** Who set the flag on each flagged cell; in a duel, who found each mine. */
  flags: Record<Cell, Seat>;
  /** Flags that a chord has shown to be wrong. */
  wrongFlags: Cell[];
  /** Mines less flags and explosions. Too many flags take it below zero. */
  minesLeft: number;
  safeLeft: number;
  lives: number;
  livesAtStart: number;
  tallies: Tally[];
  /** When the first cell was opened. */
  startedAt: GameTime | null;
  /** The last hint, until a cell is opened. */
  hint: Hint | null;
  hints: number;
  /** For a lost board: whether logic could have found a safe cell in place of the fatal one. */
  hadSafeMove: boolean | null;
  race?: Race;
  duel?: Duel;
  /** Set when the whole match is over, since it shows the mines. */
  end: { result: "won" | "lost"; at: GameTime; layout: Layout } | null;
}

/** Cells side by side in one row: the first of them, and the digit of each. */
export type Run = [first: Cell, digits: string];

export type BoardEvent =
  | { type: "began"; seats: Seat[]; lives: number }
  | { type: "joined"; seat: Seat }
  | { type: "clock-started"; at: GameTime }
  /** `from` is where it began. A start cell is opened by no seat. */
  | { type: "opened"; seat: Seat | null; from: Cell; runs: Run[] }
  | { type: "flagged"; seat: Seat; cell: Cell; on: boolean }
  | { type: "misflagged"; cells: Cell[] }
  /** With `also`, an earlier event has counted its click. */
  | { type: "exploded"; seat: Seat; cell: Cell; also?: true }
  | { type: "hinted"; seat: Seat; hint: Hint }
  | { type: "reviewed"; hadSafeMove: boolean }
  | { type: "raced"; race: Race }
  | { type: "progressed"; runner: Runner }
  | { type: "duelled"; duel: Duel }
  | { type: "found"; seat: Seat; cell: Cell }
  | { type: "ended"; result: "won" | "lost"; at: GameTime; layout: Layout };

export function freshBoard({ width, height, mines }: Dimensions): Board {
  const row = COVERED.repeat(width);
  return {
    width,
    height,
    mines,
    rows: Array.from({ length: height }, () => row),
    flags: {},
    wrongFlags: [],
    minesLeft: mines,
    safeLeft: width * height - mines,
    lives: 0,
    livesAtStart: 0,
    tallies: [],
    startedAt: null,
    hint: null,
    hints: 0,
    hadSafeMove: null,
    end: null,
  };
}

export function faceOf(board: Board, cell: Cell): string {
  return board.rows[Math.floor(cell / board.width)]?.[cell % board.width] ?? COVERED;
}

/** The number that an open cell shows, or `null`. */
export function numberOn(board: Board, cell: Cell): number | null {
  const face = faceOf(board, cell);
  return face >= "0" && face <= "8" ? Number(face) : null;
}

export function isCovered(board: Board, cell: Cell): boolean {
  return faceOf(board, cell) === COVERED;
}

export function isFlagged(board: Board, cell: Cell): boolean {
  return faceOf(board, cell) === FLAG;
}

/** Counted as a mine by a chord. */
export function isMarked(board: Board, cell: Cell): boolean {
  return isFlagged(board, cell) || faceOf(board, cell) === EXPLODED;
}

export function elapsed(board: Board, now: GameTime): number {
  return board.startedAt === null ? 0 : Math.max(0, (board.end?.at ?? now) - board.startedAt);
}

export function evolveBoard(board: Board, event: BoardEvent): void {
  switch (event.type) {
    case "began":
      board.lives = board.livesAtStart = event.lives;
      for (const seat of event.seats) tallyOf(board, seat);
      return;
    case "joined":
      tallyOf(board, event.seat);
      return;
    case "clock-started":
      board.startedAt = event.at;
      return;
    case "opened":
      board.hint = null;
      if (event.seat !== null) tallyOf(board, event.seat).clicks++;
      for (const [first, digits] of event.runs) {
        for (let cell = first; cell < first + digits.length; cell++) dropFlag(board, cell);
        show(board, first, digits);
        board.safeLeft -= digits.length;
        if (event.seat !== null) tallyOf(board, event.seat).opened += digits.length;
      }
      return;
    case "flagged":
      tallyOf(board, event.seat).clicks++;
      dropFlag(board, event.cell);
      show(board, event.cell, event.on ? FLAG : COVERED);
      if (event.on) {
        board.flags[event.cell] = event.seat;
        board.minesLeft--;
      }
      return;
    case "misflagged":
      board.wrongFlags.push(...event.cells);
      return;
    case "exploded":
      board.hint = null;
      if (!event.also) tallyOf(board, event.seat).clicks++;
      show(board, event.cell, EXPLODED);
      board.minesLeft--;
      board.lives--;
      tallyOf(board, event.seat).exploded++;
      return;
    case "hinted":
      board.hint = event.hint;
      board.hints++;
      return;
    case "reviewed":
      board.hadSafeMove = event.hadSafeMove;
      return;
    case "raced":
      board.race = event.race;
      return;
    case "progressed": {
      const race = board.race as Race;
      board.race = {
        ...race,
        runners: race.runners.map((runner) => (runner.seat === event.runner.seat ? event.runner : runner)),
      };
      return;
    }
    case "duelled":
      board.duel = event.duel;
      return;
    case "found":
      show(board, event.cell, EXPLODED);
      board.flags[event.cell] = event.seat;
      board.minesLeft--;
      return;
    case "ended":
      board.end = { result: event.result, at: event.at, layout: event.layout };
      return;
  }
}

function show(board: Board, first: Cell, faces: string): void {
  const { x, y } = placeOf(board, first);
  const row = board.rows[y] ?? "";
  // With `+` the row would be kept in pieces, which are slow to read and to collect.
  board.rows[y] = [row.slice(0, x), faces, row.slice(x + faces.length)].join("");
}

function dropFlag(board: Board, cell: Cell): void {
  if (!isFlagged(board, cell)) return;
  delete board.flags[cell];
  board.wrongFlags = board.wrongFlags.filter((other) => other !== cell);
  board.minesLeft++;
}

function tallyOf(board: Board, seat: Seat): Tally {
  const known = board.tallies.find((tally) => tally.seat === seat);
  if (known) return known;
  const tally = { seat, opened: 0, exploded: 0, clicks: 0 };
  board.tallies.push(tally);
  return tally;
}
