// Who has a seat in a room, who leads it and who may come in. Each change makes a new record.
import type { Seat, Viewer } from "../../shared/core/game.ts";
import type { Role } from "../../shared/core/protocol.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import type { BanKeys, Departure, RoomRecord, SeatRecord, SpectatorRecord } from "../store/store.ts";
import type { Visitor } from "./identity.ts";
import { isSamePerson } from "./people.ts";

const REVOKED_KEPT = 64;
const BANS_KEPT = 256;

/** No token has this hash, so nobody can sit down in a seat that has it. */
export const NO_TOKEN = "";

export function emptyRoom(code: string, isPublic: boolean): RoomRecord {
  return {
    code,
    leader: null,
    absentLeader: null,
    public: isPublic,
    locked: false,
    seats: [],
    bans: [],
    revoked: [],
  };
}

/** A room that is fenced, gone or not yet activated must never be loaded, with the transfer feature or without. */
export function requireHere({ move }: RoomRecord): void {
  switch (move?.stage) {
    case "fenced":
      throw fencedRefusal();
    case "arriving":
      throw refusal("unavailable", "The room is still arriving at this host.", 1);
    case "gone":
      throw new Refusal(
        { code: "moved", message: `The room has moved to ${move.to}`, movedTo: move.to },
        410,
      );
    case "invited":
    case undefined:
  }
}

export function fencedRefusal(): Refusal {
  return refusal("moving", "The room is moving to another host.", 1);
}

const DEPARTURES = {
  left: ["seat-gone", "You gave up this seat."],
  "handed-on": ["seat-gone", "The leader handed this seat to another device."],
  continued: ["replaced", "This seat was opened on another device."],
  "signed-out": ["seat-gone", "This seat is an account's, and its password has been changed."],
  unplugged: ["seat-gone", "This screen has been taken out of the room."],
  kicked: ["kicked", "The leader removed you from this room."],
  banned: ["banned", "The leader banned you from this room."],
} as const;

export function departureRefusal(departure: Departure): Refusal {
  const [code, message] = DEPARTURES[departure];
  return refusal(code, message);
}

/** The player or the spectator who holds a token. */
export function holderOf(
  room: RoomRecord,
  tokenHash: string | null,
): SeatRecord | SpectatorRecord | undefined {
  const holds = (member: { tokenHash: string }): boolean => member.tokenHash === tokenHash;
  return room.seats.find(holds) ?? room.spectators?.find(holds);
}

export function roleOf(room: RoomRecord, { tokenHash }: Pick<Visitor, "tokenHash">): Role | undefined {
  if (room.screens?.some((screen) => screen === tokenHash)) return "screen";
  return waitingIn(room).some((each) => each.tokenHash === tokenHash) ? "waiting" : undefined;
}

/** The spectators who wait for a seat. */
export function waitingIn({ spectators = [] }: RoomRecord): SpectatorRecord[] {
  return spectators.filter(({ waits }) => waits);
}

/** The seat of somebody whom the program has signed in. */
export function usersSeat({ seats }: RoomRecord, { user }: BanKeys): SeatRecord | undefined {
  return seats.find((seat) => user !== undefined && seat.marks.user === user && !isEmptyChair(seat));
}

/** The seat that a visitor's token opens, or `null` for a spectator's or a screen's. Without a token, they are let in to watch or refused. */
export function identify(room: RoomRecord, { tokenHash, banKeys }: Visitor): Viewer {
  if (tokenHash === null) {
    if (!usersSeat(room, banKeys)) admitNewcomer(room, banKeys);
    return null;
  }
  const own = holderOf(room, tokenHash);
  if (own) return "seat" in own ? own.seat : null;
  if (room.screens?.includes(tokenHash)) return null;
  const revoked = room.revoked.find((old) => old.tokenHash === tokenHash);
  throw revoked
    ? departureRefusal(revoked.departure)
    : refusal("bad-token", "That token opens no seat in this room.");
}

export function admitNewcomer(room: RoomRecord, marks: BanKeys): void {
  const { address } = marks;
  if (room.bans.some((ban) => isSamePerson(ban, marks) || (address !== null && ban.address === address)))
    throw departureRefusal("banned");
  if (room.locked) throw refusal("locked", "The leader has locked this room.");
}

export function seatRecord(room: RoomRecord, seat: Seat): SeatRecord {
  const record = room.seats.find((other) => other.seat === seat);
  if (!record) throw refusal("bad-request", `Nobody sits in seat ${seat}.`);
  return record;
}

export function withSeat(room: RoomRecord, seat: SeatRecord): RoomRecord {
  const seats = [...room.seats.filter((other) => other.seat !== seat.seat), seat].sort(
    (a, b) => a.seat - b.seat,
  );
  return { ...room, seats, leader: room.leader ?? seat.seat };
}

/** If that seat was chosen to host, it no longer is, and its link is void. */
export function withoutInvitation(room: RoomRecord, seat: Seat): RoomRecord {
  const { move, ...rest } = room;
  return move?.stage === "invited" && move.seat === seat ? rest : room;
}

export function withTokenRevoked(
  room: RoomRecord,
  holder: SeatRecord | { tokenHash: string },
  departure: Departure,
): RoomRecord {
  const { tokenHash } = holder;
  return {
    ...("seat" in holder ? withoutInvitation(room, holder.seat) : room),
    revoked: [...room.revoked, { tokenHash, departure }].slice(-REVOKED_KEPT),
  };
}

/** When the leader goes, the first player who is here leads; failing that, the first who has a seat. */
export function withoutSeat(room: RoomRecord, seat: Seat, isHere: (seat: Seat) => boolean): RoomRecord {
  const seats = room.seats.filter((other) => other.seat !== seat);
  const people = seats.filter((other) => other.tokenHash !== NO_TOKEN);
  const heir = (people.find((other) => isHere(other.seat)) ?? people[0])?.seat ?? null;
  return {
    ...room,
    seats,
    leader: room.leader === seat ? heir : room.leader,
    absentLeader: room.absentLeader === seat ? null : room.absentLeader,
    // Nobody would be left to unlock it.
    locked: room.locked && people.length > 0,
  };
}

export function withoutSpectator(room: RoomRecord, person: BanKeys): RoomRecord {
  return { ...room, spectators: room.spectators?.filter(({ marks }) => !isSamePerson(marks, person)) };
}

/** The seat stays until the next match, with nobody in it. */
export function withEmptyChair(room: RoomRecord, seat: Seat, isHere: (seat: Seat) => boolean): RoomRecord {
  const { name, muted, marks } = seatRecord(room, seat);
  const chair = { seat, name, muted, marks, tokenHash: NO_TOKEN };
  return { ...withoutSeat(room, seat, isHere), seats: withSeat(room, chair).seats };
}

export function isEmptyChair({ tokenHash, bot }: SeatRecord): boolean {
  return tokenHash === NO_TOKEN && !bot;
}

/** A classroom shares an address, so one that a player here has too is not banned. */
export function withBan(room: RoomRecord, banned: SeatRecord | SpectatorRecord): RoomRecord {
  const { marks } = banned;
  const isShared = room.seats.some((other) => other !== banned && other.marks.address === marks.address);
  return { ...room, bans: [...room.bans, isShared ? { ...marks, address: null } : marks].slice(-BANS_KEPT) };
}
