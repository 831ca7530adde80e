// Who has won how many of a room's matches, whatever the games.
import type { Outcome, Seat } from "../../shared/core/game.ts";
import type { Tally } from "../../shared/core/protocol.ts";
import { excerpt } from "../../shared/core/text.ts";
import type { MatchRecord, RoomRecord, TallyRecord } from "../store/store.ts";
import { memberIn } from "./people.ts";

export const TALLY_KEEPS = { players: 64, matches: 20 };

type Line = TallyRecord["players"][number];

/** The best score wins a contest, unless all have it. Any other match is won by all, or by nobody. */
function winnersOf({ result, scores }: Outcome, players: Seat[], isContest: boolean): Seat[] {
  if (!isContest) return result === "won" ? players : [];
  const best = Math.max(...scores.map(({ score }) => score));
  const winners = scores.filter(({ score }) => score === best).map(({ seat }) => seat);
  return result === "abandoned" || players.every((seat) => winners.includes(seat)) ? [] : winners;
}

/** A line follows its person to another name. Bots, programs and those who came from another host have only names. */
function lineOf(lines: Line[], { name, person }: Line, namesInPlay: string[]): Line | undefined {
  return (
    lines.find((line) => line.name === name && (line.person ?? person) === (person ?? line.person)) ??
    lines.find((line) => person !== undefined && line.person === person && !namesInPlay.includes(line.name))
  );
}

export function withTally(
  room: RoomRecord,
  match: MatchRecord,
  outcome: Outcome,
  isGameContest: boolean,
): RoomRecord {
  // A match from a replay also names those who played before it.
  const players = match.players.filter(({ seat }) => !match.from || memberIn(room, match.id, seat));
  const names = players.map(({ name }) => name);
  const isContest = isGameContest && players.length > 1;
  const stayers = players
    .map(({ seat }) => seat)
    .filter((seat) => room.seats.some((each) => each.seat === seat));
  const winners = winnersOf(outcome, isContest ? players.map(({ seat }) => seat) : stayers, isContest);

  let lines = room.tally?.players ?? [];
  for (const { seat, name } of players) {
    const person = memberIn(room, match.id, seat)?.marks.person;
    const fresh = { name, person, wins: 0, played: 0 };
    const old = lineOf(lines, fresh, names) ?? fresh;
    const line = { ...fresh, wins: old.wins + Number(winners.includes(seat)), played: old.played + 1 };
    lines = [...lines.filter((other) => other !== old), line];
  }
  const played = {
    match: match.id,
    game: match.game,
    result: excerpt(outcome.result),
    winners: isContest ? players.filter(({ seat }) => winners.includes(seat)).map(({ name }) => name) : [],
  };
  const matches = [...(room.tally?.matches ?? []), played].slice(-TALLY_KEEPS.matches);
  return { ...room, tally: { players: lines.slice(-TALLY_KEEPS.players), matches } };
}

export function publicTally({ tally = { players: [], matches: [] } }: RoomRecord): Tally {
  const players = tally.players.map(({ name, wins, played }) => ({ name, wins, played }));
  return { players: players.sort((a, b) => b.wins - a.wins), matches: tally.matches };
}
