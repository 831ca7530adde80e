import { reject, type Seat } from "../../../index.ts";
import { BLAST_REACH, type Duel, isCovered, mayBlast } from "../board.ts";
import { TURN_SECONDS } from "../config.ts";
import { type Cell, cellAt, neighbours } from "../grid.ts";
import { unshapedLayout } from "../laying.ts";
import { isMine } from "../layout.ts";
import { uncover } from "../region.ts";
import type { MinesState, MinesTurn } from "../state.ts";
import type { Mode } from "./mode.ts";

function duelOf(state: MinesState): Duel {
  return state.board.duel as Duel;
}

function rivalOf({ sides }: Duel, seat: Seat | null): Seat {
  return sides.find((side) => side.seat !== seat)?.seat as Seat;
}

function nextTurn(state: MinesState, duel: Duel, seat: Seat, turn: MinesTurn): void {
  const due = turn.time + (state.config.seconds ?? TURN_SECONDS) * 1000;
  turn.emit({ type: "duelled", duel: { ...duel, turn: duel.turn + 1, seat, due } });
}

function end(state: MinesState, duel: Duel, winner: Seat | null, turn: MinesTurn): void {
  turn.emit({ type: "duelled", duel: { ...duel, winner } });
  turn.emit({ type: "ended", result: "won", at: turn.time, layout: state.layout });
}

/** Finding a mine scores and keeps the turn. */
function hunt(state: MinesState, from: Cell, cells: Cell[], isBlast: boolean, turn: MinesTurn): void {
  const { board, layout } = state;
  const seat = turn.seat as Seat;
  const mines = cells.filter((cell) => isMine(layout, cell));
  const safe = cells.filter((cell) => !isMine(layout, cell));
  if (safe.length > 0) turn.emit({ type: "opened", seat, from, runs: uncover(board, layout, safe) });
  for (const cell of mines) turn.emit({ type: "found", seat, cell });

  const sides = duelOf(state).sides.map((side) =>
    side.seat === seat
      ? { seat, found: side.found + mines.length, hasBlast: side.hasBlast && !isBlast }
      : side,
  );
  const duel = { ...duelOf(state), sides };
  const winner = sides.find((side) => side.found >= duel.goal)?.seat ?? null;
  if (winner !== null || board.minesLeft === 0) end(state, duel, winner, turn);
  else nextTurn(state, duel, mines.length > 0 ? seat : rivalOf(duel, seat), turn);
}

export const duel: Mode = {
  seats: { min: 2, max: 2, joinLate: false },

  start(state, seats, turn) {
    turn.emit({ type: "mined", layout: unshapedLayout(state, turn) });
    turn.emit({ type: "clock-started", at: turn.time });
    const sides = seats.map((seat) => ({ seat, found: 0, hasBlast: true }));
    const goal = Math.floor(state.board.mines / 2) + 1;
    nextTurn(
      state,
      { turn: 0, seat: 0, due: 0, goal, sides, winner: null },
      turn.random("first").pick(seats),
      turn,
    );
  },

  move(state, action, turn) {
    const { board } = state;
    const now = duelOf(state);
    if (action.type !== "open" && action.type !== "blast")
      return reject("open-only", "A duel has no flags, chords or hints.");
    if (action.turn !== undefined && action.turn !== now.turn)
      return reject("stale-turn", "That turn has passed.");
    if (turn.seat !== now.seat) return reject("not-your-turn", "It is not your turn.");
    const isBlast = action.type === "blast";
    if (isBlast && !mayBlast(now, turn.seat))
      return reject("no-blast", "Only the player who is behind can blast, and only once.");

    const cell = cellAt(board, action.x, action.y);
    const cells = [cell, ...neighbours(board, cell, isBlast ? BLAST_REACH : 0)].filter((other) =>
      isCovered(board, other),
    );
    if (cells.length === 0) return reject("already-open", "That is open already.");
    hunt(state, cell, cells, isBlast, turn);
  },

  leave(state, turn, isKicked) {
    const [now, seat] = [duelOf(state), turn.seat as Seat];
    if (isKicked) end(state, { ...now, kicked: seat }, null, turn);
    else end(state, now, rivalOf(now, seat), turn);
  },

  deadline: ({ board }) => board.duel?.due ?? null,
  timeUp: (state, turn) => nextTurn(state, duelOf(state), rivalOf(duelOf(state), duelOf(state).seat), turn),

  result(state) {
    const { sides, winner, goal, kicked } = duelOf(state);
    // Whoever is left when the other walks away has won, whatever they had found.
    const scoreOf = (seat: Seat, found: number): number => (seat === winner ? Math.max(found, goal) : found);
    return {
      result: kicked !== undefined ? "abandoned" : winner === null ? "drawn" : "won",
      scores: sides.map(({ seat, found }) => ({ seat, score: scoreOf(seat, found) })),
    };
  },
};
