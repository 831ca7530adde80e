import { reject, type Seat } from "../../../index.ts";
import { isToMove, type Race, type Runner } from "../board.ts";
import { RACE_SECONDS } from "../config.ts";
import { dig, type Field, move, resultOf } from "../digging.ts";
import { drawnStart, layAtStart, startCell } from "../laying.ts";
import { isCalledOff, racePoints, raceWinners } from "../race-places.ts";
import { boardOf, type MinesState, type MinesTurn } from "../state.ts";
import type { Mode } from "./mode.ts";

/** Three seconds to count, and one for the board to come up. */
const COUNTDOWN_MS = 4000;
/** How long a race waits once all who are still in it are away. */
const GRACE_MS = 10_000;

function raceOf(state: MinesState): Race {
  return state.board.race as Race;
}

function laneOf(state: MinesState, seat: Seat, turn: MinesTurn): Field {
  return {
    state,
    board: boardOf(state, seat),
    emit: (event) => turn.emit({ type: "lane", for: seat, event }),
  };
}

function report(
  state: MinesState,
  seat: Seat,
  turn: MinesTurn,
  result: Runner["result"] = resultOf(boardOf(state, seat)),
): void {
  const { safeLeft, lives } = boardOf(state, seat);
  const known = raceOf(state).runners.find((runner) => runner.seat === seat);
  if (known?.result || (known?.safeLeft === safeLeft && known.lives === lives && !result)) return;
  turn.emit({ type: "progressed", runner: { seat, safeLeft, lives, result, at: result && turn.time } });
}

/** The mines are shown only now, or a racer who had finished could tell the others. */
function end(state: MinesState, turn: MinesTurn): void {
  const { layout } = state;
  for (const { seat, result, at } of raceOf(state).runners) {
    const event = {
      type: "ended",
      result: result === "won" ? "won" : "lost",
      at: at ?? turn.time,
      layout,
    } as const;
    turn.emit({ type: "lane", for: seat, event });
  }
  turn.emit({ type: "lane", for: null, event: { type: "ended", result: "lost", at: turn.time, layout } });
}

/** Before the time limit, a deadline can only mean that nobody who is here is still racing. */
function stop(state: MinesState, turn: MinesTurn): void {
  const { runners, endsAt } = raceOf(state);
  if (turn.time < endsAt) for (const { seat } of runners) report(state, seat, turn, "away");
  end(state, turn);
}

function endIfAllAreDone(state: MinesState, turn: MinesTurn): void {
  if (raceOf(state).runners.every((runner) => runner.result)) end(state, turn);
}

export const race: Mode = {
  seats: { min: 2, max: 32, joinLate: false },

  start(state, seats, turn) {
    const { config, board } = state;
    const no = layAtStart(state, drawnStart(board, turn.random), turn);
    if (no) return no;
    const [lives, startsAt] = [config.lives ?? 1, turn.time + COUNTDOWN_MS];
    const runners = seats.map((seat): Runner => ({
      seat,
      safeLeft: board.safeLeft,
      lives,
      result: null,
      at: null,
    }));
    turn.emit({
      type: "raced",
      race: { startsAt, endsAt: startsAt + (config.seconds ?? RACE_SECONDS) * 1000, runners },
    });
    for (const seat of seats) laneOf(state, seat, turn).emit({ type: "began", seats: [seat], lives });
  },

  move(state, action, turn) {
    const seat = turn.seat as Seat;
    const lane = laneOf(state, seat, turn);
    if (lane.board.startedAt === null) return reject("too-early", "The countdown has not ended.");
    if (!isToMove(lane.board, seat))
      return reject("finished", "Your race is over. The others are still at it.");
    const no = move(lane, action, turn);
    if (no) return no;
    report(state, seat, turn);
    endIfAllAreDone(state, turn);
  },

  leave(state, turn, isKicked) {
    report(state, turn.seat as Seat, turn, isKicked ? "kicked" : "left");
    if (isCalledOff(raceOf(state))) end(state, turn);
    else endIfAllAreDone(state, turn);
  },

  deadline({ board: { race: held, startedAt } }, awaySince) {
    if (!held) return null;
    if (startedAt === null) return held.startsAt;
    const stoppedAt = held.runners.map(({ seat, at }) => at ?? awaySince?.get(seat) ?? Infinity);
    return Math.min(held.endsAt, Math.max(startedAt, ...stoppedAt) + GRACE_MS);
  },

  timeUp(state, turn) {
    if (state.board.startedAt !== null) return stop(state, turn);
    const first = startCell(state, drawnStart(state.board, turn.random), turn.random) as number;
    turn.emit({ type: "clock-started", at: turn.time });
    for (const { seat } of raceOf(state).runners) {
      dig(laneOf(state, seat, turn), first, [first], turn);
      report(state, seat, turn);
    }
    endIfAllAreDone(state, turn);
  },

  result(state) {
    const { runners } = raceOf(state);
    const scores = runners.map((runner) => ({ seat: runner.seat, score: racePoints(state.board, runner) }));
    if (raceWinners(state.board).length === 0) return { result: "abandoned", scores };
    return { result: runners.some((runner) => runner.result === "won") ? "won" : "lost", scores };
  },
};
