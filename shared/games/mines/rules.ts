import type { Outcome, Rejection, Seat, SystemInput } from "../../index.ts";
import type { MinesAction } from "./actions.ts";
import type { MinesConfig } from "./config.ts";
import { unlessOnBoard } from "./digging.ts";
import { coop } from "./modes/coop.ts";
import { duel } from "./modes/duel.ts";
import type { Mode } from "./modes/mode.ts";
import { race } from "./modes/race.ts";
import type { MinesState, MinesTurn } from "./state.ts";

export const MODES: Record<MinesConfig["mode"], Mode> = { coop, race, duel };

export function decide(
  state: MinesState,
  input: MinesAction | SystemInput,
  turn: MinesTurn,
): Rejection | void {
  const mode = MODES[state.config.mode];
  switch (input.type) {
    case "@start":
      return mode.start(state, input.seats, turn);
    case "@join":
      return turn.emit({ type: "joined", seat: turn.seat as Seat });
    case "@leave":
      return mode.leave?.(state, turn, input.kicked ?? false);
    case "@deadline":
      return mode.timeUp?.(state, turn);
    case "@away":
    case "@back":
      return;
    default:
      return unlessOnBoard(state.board, input) ?? mode.move(state, input, turn);
  }
}

export function outcome(state: MinesState): Outcome | null {
  const { board, lanes, config } = state;
  if (!board.end) return null;
  const isHinted = [board, ...Object.values(lanes)].some(({ hints }) => hints > 0);
  return { ...MODES[config.mode].result(state), ranked: config.board === undefined && !isHinted };
}
