// Who plays when a game has fewer seats than the room has people. The others watch, and play first next time.
import type { Seat } from "../../shared/core/game.ts";
import type { RoomRecord, SeatRecord, SpectatorRecord } from "../store/store.ts";
import type { Draft, Room } from "./draft.ts";
import { freeSeat, mostSeats } from "./facts.ts";
import { removeSeat } from "./player-commands.ts";
import { waitingIn, withoutInvitation, withSeat } from "./roster.ts";

/** The `satOut` of somebody who was away when they lost their seat. They get only a seat that nobody else wants. */
const AWAY = -1;

type Person = SeatRecord | SpectatorRecord;

/** Gives out the seats of a match that has not started. Everybody keeps their token, and people come before bots. */
export function rotate(draft: Draft): void {
  const { record, room, game } = draft;
  const most = mostSeats(draft.seatRange, draft.services.limits);
  const [seated, waiting] = [record.seats.filter(({ bot }) => !bot), waitingIn(record)];
  const leader = waiting.find(({ led }) => led) ?? seated.find(({ seat }) => seat === record.leader);
  const claimOf = (person: Person): number => (isAway(room, person) ? AWAY : (person.satOut ?? 0));
  const players = [...seated, ...waiting]
    .sort((a, b) => claimOf(b) - claimOf(a) || Number(b === leader) - Number(a === leader))
    .slice(0, most);

  const botSeats = game.hasBots ? most - players.length : 0;
  for (const { seat } of record.seats.filter(({ bot }) => bot).slice(botSeats))
    removeSeat(draft, seat, "left");
  for (const person of seated)
    if (!players.includes(person))
      standUp(draft, person, { satOut: claimOf(person), led: person === leader });
  for (const person of waiting) if (players.includes(person)) sitDown(draft, person);
}

function isAway({ presence, line, feed }: Room, person: Person): boolean {
  if ("seat" in person) return presence.of(person.seat) === "away";
  return feed.connectionsWith(person.tokenHash).length === 0 && line.of(person.tokenHash) === "away";
}

/** Call it as a match starts. */
export function withSittingOut(room: RoomRecord): RoomRecord {
  const { seats, spectators = [] } = room;
  const satOut = 1 + Math.max(0, ...[...seats, ...spectators].map((person) => person.satOut ?? 0));
  return {
    ...room,
    spectators: room.spectators?.map((each) =>
      each.waits && each.satOut !== AWAY ? { ...each, satOut } : each,
    ),
  };
}

function standUp(draft: Draft, person: SeatRecord, place: Pick<SpectatorRecord, "satOut" | "led">): void {
  const { feed, presence } = draft.room;
  const { seat, name, tokenHash, muted, marks } = person;
  const { leader, absentLeader, spectators = [] } = draft.record;
  const seats = draft.record.seats.filter((other) => other.seat !== seat);
  draft.record = {
    ...withoutInvitation(draft.record, seat),
    seats,
    spectators: [...spectators, { name, tokenHash, muted, marks, waits: true, ...place }],
    leader: leader === seat ? (seats.find(({ bot }) => !bot)?.seat ?? null) : leader,
    absentLeader: absentLeader === seat ? null : absentLeader,
  };
  draft.match = { ...draft.match, nonces: draft.match.nonces.filter((given) => given.seat !== seat) };
  for (const connection of feed.connectionsWith(tokenHash)) draft.reseated.set(connection, null);
  draft.afterwards(() => presence.forget(seat));
}

function sitDown(draft: Draft, person: SpectatorRecord): void {
  const { feed, presence, line } = draft.room;
  const { name, tokenHash, muted, marks, satOut = 0, led } = person;
  const seat = freeSeat(draft.record, draft.match, draft.seatRange, draft.services.limits) as Seat;
  const spectators = draft.record.spectators?.filter((other) => other !== person);
  draft.record = withSeat(
    { ...draft.record, spectators, ...(led && { leader: seat, absentLeader: null }) },
    { seat, name, tokenHash, muted, marks, satOut: Math.max(0, satOut) },
  );
  const [connection] = feed.connectionsWith(tokenHash);
  if (connection) draft.reseated.set(connection, seat);
  draft.afterwards(() => {
    line.forget(tokenHash);
    if (connection) presence.connected(seat);
    else presence.disconnected(seat);
  });
}
