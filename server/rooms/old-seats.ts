// Who takes which seat of a match that is from a replay, and what the rules are told when it goes on.
import type { Seat, SeatRange } from "../../shared/core/game.ts";
import { joinInput } from "../../shared/core/lineup.ts";
import { fromInput, type OldSeat } from "../../shared/core/origin.ts";
import type { RoomFacts } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import type { MatchRecord, Player, RoomRecord, SeatRecord } from "../store/store.ts";
import type { Draft } from "./draft.ts";
import { distinctName } from "./people.ts";

/** The seats that are given out again. There are none once the match has started. */
function oldSeats({ phase, from }: MatchRecord): readonly OldSeat[] {
  return (phase === "lobby" && from?.seats) || [];
}

export function oldSeat(match: MatchRecord, seat: Seat): OldSeat | undefined {
  return oldSeats(match).find((old) => old.seat === seat);
}

function untaken({ seats }: RoomRecord, match: MatchRecord): Seat[] {
  return oldSeats(match)
    .map(({ seat }) => seat)
    .filter((seat) => !seats.some((other) => other.seat === seat));
}

/** An old seat that is empty. Failing that, a person gets a bot's, if the match has no room for a new one. */
export function freeOldSeat(room: RoomRecord, match: MatchRecord, takesBots: boolean): Seat | undefined {
  const bots = room.seats.filter(({ seat, bot }) => takesBots && bot && oldSeat(match, seat));
  return untaken(room, match)[0] ?? bots.at(-1)?.seat;
}

/** The old seat that a newcomer asks for. In any other match the wish counts for nothing. */
export function wishedSeat({ record, match }: Draft, wish: Seat | undefined): Seat | undefined {
  if (wish === undefined || oldSeats(match).length === 0) return undefined;
  if (!oldSeat(match, wish)) throw refusal("bad-request", `Nobody was in seat ${wish} at that moment.`);
  const holder = record.seats.find(({ seat, bot }) => seat === wish && !bot);
  if (holder) throw refusal("full", `${holder.name} has taken that seat. Choose another.`);
  return wish;
}

/** Some may have left by that moment. */
export function fewestPlayers({ from }: MatchRecord, { min }: SeatRange): number {
  return from ? Math.max(1, Math.min(min, from.seats.length)) : min;
}

export function originFacts(match: MatchRecord): RoomFacts["from"] {
  if (!match.from) return null;
  const seats = match.players.filter(({ seat }) => oldSeat(match, seat));
  return {
    match: match.from.match,
    seq: match.from.seq,
    seats: seats.map(({ seat, name }) => ({ seat, name })),
  };
}

/** Starts it: those in new seats join, and old seats that nobody took leave. */
export function goOn(draft: Draft, players: Player[]): void {
  const { record, match, game } = draft;
  const join = (player: SeatRecord): number => draft.tell(joinInput(game, player), player.seat);
  const leave = (seat: Seat): number => draft.tell({ type: "@leave" }, seat);
  for (const player of record.seats) if (!oldSeat(match, player.seat)) join(player);
  // Rules may treat bots and people differently, and to sit down again is the only way to tell them of a change.
  if (draft.seatRange.rejoin && !game.realtime) {
    for (const player of record.seats) {
      const old = oldSeat(match, player.seat);
      if (!old || old.isBot === (player.bot !== undefined)) continue;
      leave(player.seat);
      join(player);
    }
  }
  const empty = untaken(record, match);
  for (const seat of empty) leave(seat);
  draft.tell(fromInput(match), null);

  const absent = match.players
    .filter(({ seat }) => !players.some((player) => player.seat === seat))
    .map((old) => ({ ...old, name: distinctName(old.name, players) }));
  const everyone = [...players, ...absent].sort((a, b) => a.seat - b.seat);
  draft.match = { ...match, players: everyone, phase: "playing", startedAt: draft.services.clock.wall() };
  draft.needsPictures = true;
  if (empty.length === 0) return;
  draft.fallback = () => {
    throw refusal("too-few-players", "The match cannot go on with those seats empty. Fill them first.");
  };
}
