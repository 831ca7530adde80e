// A room's side of a move to another host. The commands run inside `LiveRoom.run`.
import type { Seat } from "../../../shared/core/game.ts";
import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import type { UsedLink } from "./queries.ts";
import type { RoomRecord } from "../../store/store.ts";
import { hashToken, newToken } from "../../rooms/identity.ts";
import type { LiveRoom } from "../../rooms/live-room.ts";
import { seatRecord, withoutInvitation, withSeat } from "../../rooms/roster.ts";

function fencedRefusal(): Refusal {
  return refusal("moving", "The room is moving to another host.", 1);
}

/** A room that is fenced, gone or not yet activated must never be loaded. */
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

export function offerToHost(room: LiveRoom, seat: Seat, offersToHost: boolean): void {
  const record = withSeat(room.record, { ...seatRecord(room.record, seat), offersToHost });
  room.update(offersToHost ? record : withoutInvitation(record, seat));
}

/** The leader's pick, or without one a draw. It voids the link of any earlier choice. */
export function chooseHost(room: LiveRoom, pick: Seat | undefined): { seat: Seat } {
  const { entropy } = room.services;
  const offers = room.record.seats.filter(
    ({ seat, offersToHost }) => offersToHost && room.presence.isHere(seat),
  );
  const chosen =
    pick === undefined
      ? offers[entropy(6).readUIntBE(0, 6) % offers.length]
      : offers.find(({ seat }) => seat === pick);
  if (!chosen) {
    const who =
      pick === undefined
        ? "Nobody who is here offers"
        : `${seatRecord(room.record, pick).name} is away or does not offer`;
    throw refusal("wrong-phase", `${who} to host.`);
  }
  const { seat } = chosen;
  room.update({ ...room.record, move: { stage: "invited", seat, salt: newToken(entropy), keyHash: null } });
  return { seat };
}

export function cancelInvitation(room: LiveRoom, seat: Seat): void {
  const { move, leader } = room.record;
  if (move?.stage !== "invited") return;
  if (seat !== leader && seat !== move.seat)
    throw refusal("not-leader", "Only the leader or the chosen player can call the move off.");
  room.update(withoutInvitation(room.record, move.seat));
}

/** The key follows from the seat's token, so that a reload shows the same link and only its hash is stored. */
export function linkKey(room: LiveRoom, seat: Seat, token: string): string {
  const { move } = room.record;
  if (move?.stage !== "invited" || move.seat !== seat)
    throw refusal("wrong-phase", "You have not been chosen to host.");
  const key = hashToken(`${move.salt}:${token}`).slice(0, 24);
  if (move.keyHash !== hashToken(key))
    room.update({ ...room.record, move: { ...move, keyHash: hashToken(key) } });
  return key;
}

/** The room's last write here. The match is marked now, since its secret is about to leave even if the move fails. */
export function fence(room: LiveRoom, link: UsedLink): void {
  const { move } = room.record;
  if (move?.stage !== "invited" || move.keyHash !== link.keyHash) return;
  if (room.match.record.phase !== "finished") room.updateMatch({ moved: true });
  room.update({
    ...room.record,
    move: { stage: "fenced", seat: move.seat, link, at: room.services.clock.wall() },
  });
  void room.close(fencedRefusal());
}
