import type { Game, GameTime, Outcome, Rejection, Seat } from "../../../index.ts";
import type { MinesAction } from "../actions.ts";
import type { MinesState, MinesTurn } from "../state.ts";

/** What differs between the ways to play. */
export interface Mode {
  seats: ReturnType<Game["seats"]>;
  start(state: MinesState, seats: Seat[], turn: MinesTurn): Rejection | void;
  move(state: MinesState, action: MinesAction, turn: MinesTurn): Rejection | void;
  leave?(state: MinesState, turn: MinesTurn, isKicked: boolean): void;
  deadline?(state: MinesState, awaySince?: ReadonlyMap<Seat, GameTime>): GameTime | null;
  timeUp?(state: MinesState, turn: MinesTurn): void;
  /** Asked once the board has its end. */
  result(state: MinesState): Omit<Outcome, "ranked">;
}
