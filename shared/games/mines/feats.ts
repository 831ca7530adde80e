// What goes on the leaderboards: a board for each standard size, mode and size of team.
import type { Feat } from "../../index.ts";
import { type Duel, elapsed, type Race } from "./board.ts";
import { standardSize } from "./config.ts";
import { defaultLives } from "./modes/coop.ts";
import type { MinesState } from "./state.ts";

export function feats(state: MinesState): Feat[] {
  const { board, config } = state;
  if (board.duel) return duelFeats(board.duel);
  const size = standardSize(board);
  if (size === undefined) return [];
  const kind = config.noGuess ? `${size}, no guessing` : size;
  return board.race ? raceFeats(state, board.race, kind) : coopFeats(state, kind);
}

function coopFeats({ board }: MinesState, kind: string): Feat[] {
  const seats = board.tallies.map(({ seat }) => seat);
  if (board.end?.result !== "won" || board.livesAtStart > defaultLives(seats.length)) return [];
  const team = seats.length === 1 ? "solo" : `team of ${seats.length}`;
  return [{ board: `${kind}, ${team}`, measure: "time", seats, value: elapsed(board, board.end.at) }];
}

function raceFeats({ board, config }: MinesState, { runners }: Race, kind: string): Feat[] {
  if ((config.lives ?? 1) > 1) return [];
  return runners.flatMap(({ seat, result, at }): Feat[] =>
    result === "won" && at !== null
      ? [{ board: `${kind}, race`, measure: "time", seats: [seat], value: at - (board.startedAt ?? 0) }]
      : [],
  );
}

/** A duel that the rival walked away from does not count. */
function duelFeats({ sides, goal }: Duel): Feat[] {
  return sides
    .filter(({ found }) => found >= goal)
    .map(({ seat }) => ({ board: "Duel", measure: "wins", seats: [seat], value: 1 }));
}
