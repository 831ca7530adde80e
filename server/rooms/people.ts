// A person is one person in a room: seated or watching, on any device, and after leaving and coming back.
import type { Seat } from "../../shared/core/game.ts";
import { nameKey } from "../base/name-key.ts";
import type { BanKeys, Leaver, Member, RoomRecord } from "../store/store.ts";

const LEAVERS_KEPT = 96;

/** A guest who signs in is still known by their browser, and an account on another device by itself. */
export function isSamePerson(a: BanKeys, b: BanKeys): boolean {
  if (a.user !== undefined && b.user !== undefined) return a.user === b.user;
  return (a.guest !== null && a.guest === b.guest) || (a.person !== undefined && a.person === b.person);
}

export function isMuted({ seats, spectators = [], leavers = [] }: RoomRecord, marks: BanKeys): boolean {
  return [...seats, ...spectators, ...leavers].some(
    (known) => known.muted && isSamePerson(known.marks, marks),
  );
}

export function withMembers(
  room: RoomRecord,
  change: <Known extends Member>(known: Known) => Known,
): RoomRecord {
  return {
    ...room,
    seats: room.seats.map(change),
    spectators: room.spectators?.map(change),
    leavers: room.leavers?.map(change),
  };
}

export function withMute(room: RoomRecord, target: Member, muted: boolean): RoomRecord {
  return withMembers(room, (known) =>
    known === target || isSamePerson(known.marks, target.marks) ? { ...known, muted } : known,
  );
}

/** Remembers somebody who goes, if they could be recognised and have a mute or a place to come back to. */
export function withLeaver(room: RoomRecord, { marks, muted }: Member, place?: Leaver["place"]): RoomRecord {
  if (!isSamePerson(marks, marks) || !(muted || place)) return room;
  const { leavers = [] } = room;
  const others = leavers.filter((other) => !isSamePerson(other.marks, marks));
  const leaver = { marks, muted, place: place ?? placeOf(room, marks) };
  return { ...room, leavers: [...others, leaver].slice(-LEAVERS_KEPT) };
}

/** The seat that this person has left in that match. */
export function formerSeat(room: RoomRecord, marks: BanKeys, match: string): Seat | undefined {
  const place = placeOf(room, marks);
  return place?.match === match && !room.seats.some(({ seat }) => seat === place.seat)
    ? place.seat
    : undefined;
}

/** Whoever has that seat of the match, or has left it. */
export function memberIn({ seats, leavers }: RoomRecord, match: string, seat: Seat): Member | undefined {
  return (
    seats.find((other) => other.seat === seat) ??
    leavers?.find(({ place }) => place?.match === match && place.seat === seat)
  );
}

function placeOf({ leavers = [] }: RoomRecord, marks: BanKeys): Leaver["place"] {
  return leavers.find((leaver) => isSamePerson(leaver.marks, marks))?.place;
}

/** The name, with a number if one of the others has it already. */
export function distinctName(name: string, others: readonly { name: string }[]): string {
  const taken = new Set(others.map((other) => nameKey(other.name)));
  let distinct = name;
  for (let n = 2; taken.has(nameKey(distinct)); n++) distinct = `${name} ${n}`;
  return distinct;
}
