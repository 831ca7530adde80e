import { reject } from "../../../index.ts";
import { dig, type Field, move, resultOf } from "../digging.ts";
import { drawnStart, layAround, layAtStart, laysAtStart, startCell } from "../laying.ts";
import type { MinesState, MinesTurn } from "../state.ts";
import type { Mode } from "./mode.ts";

const MOST_DEFAULT_LIVES = 5;

export function defaultLives(players: number): number {
  return Math.min(players, MOST_DEFAULT_LIVES);
}

function fieldOf(state: MinesState, turn: MinesTurn): Field {
  return { state, board: state.board, emit: (event) => turn.emit(event) };
}

function endIfOver({ board, layout }: MinesState, turn: MinesTurn): void {
  const result = resultOf(board);
  if (result) turn.emit({ type: "ended", result, at: turn.time, layout });
}

export const coop: Mode = {
  seats: { min: 1, max: 32, joinLate: true, rejoin: true },

  start(state, seats, turn) {
    const { config } = state;
    const drawn = drawnStart(state.board, turn.random);
    const no = laysAtStart(state) ? layAtStart(state, drawn, turn) : undefined;
    if (no) return no;
    const lives = config.classic ? 1 : (config.lives ?? defaultLives(seats.length));
    turn.emit({ type: "began", seats, lives });
    const first = laysAtStart(state) && !config.classic ? startCell(state, drawn, turn.random) : undefined;
    if (first !== undefined) dig(fieldOf(state, turn), first, [first], turn);
    endIfOver(state, turn);
  },

  move(state, action, turn) {
    if (state.config.classic && action.type !== "open")
      return reject("open-only", "The classic rules have no flags and no chords.");
    return (
      move(fieldOf(state, turn), action, turn, (first) => layAround(state, first, turn)) ??
      endIfOver(state, turn)
    );
  },

  result: ({ board }) => ({
    result: board.end?.result ?? "lost",
    scores: board.tallies.map(({ seat, opened }) => ({ seat, score: opened })),
  }),
};
