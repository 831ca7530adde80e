// A room's side of a transfer.
import type { Seat } from "../../../shared/core/game.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import type { Draft } from "../../rooms/draft.ts";
import { hashToken, newToken } from "../../rooms/identity.ts";
import { fencedRefusal, seatRecord, withoutInvitation, withSeat } from "../../rooms/roster.ts";
import type { UsedLink } from "../../store/store.ts";

export function offerToHost(draft: Draft, seat: Seat, offersToHost: boolean): void {
  const record = withSeat(draft.record, { ...seatRecord(draft.record, seat), offersToHost });
  draft.record = offersToHost ? record : withoutInvitation(record, seat);
}

/** The leader's pick, or without one a draw. It voids the link of any earlier choice. */
export function chooseHost(draft: Draft, pick: Seat | undefined): { seat: Seat } {
  const { entropy } = draft.services;
  const offers = draft.record.seats.filter(
    ({ seat, offersToHost }) => offersToHost && draft.room.presence.isHere(seat),
  );
  const chosen =
    pick === undefined
      ? offers[entropy(6).readUIntBE(0, 6) % offers.length]
      : offers.find(({ seat }) => seat === pick);
  if (!chosen) {
    const who =
      pick === undefined
        ? "Nobody who is here offers"
        : `${seatRecord(draft.record, pick).name} is away or does not offer`;
    throw refusal("wrong-phase", `${who} to host.`);
  }
  const { seat } = chosen;
  draft.record = {
    ...draft.record,
    move: { stage: "invited", seat, salt: newToken(entropy), keyHash: null },
  };
  return { seat };
}

export function cancelInvitation(draft: Draft, seat: Seat): void {
  const { move, leader } = draft.record;
  if (move?.stage !== "invited") return;
  if (seat !== leader && seat !== move.seat)
    throw refusal("not-leader", "Only the leader or the chosen player can call the transfer off.");
  draft.record = withoutInvitation(draft.record, move.seat);
}

/** The key follows from the seat's token, so that a reload shows the same link and only its hash is stored. */
export function linkKey(draft: Draft, seat: Seat, token: string): string {
  const { move } = draft.record;
  if (move?.stage !== "invited" || move.seat !== seat)
    throw refusal("wrong-phase", "You have not been chosen to host.");
  const key = hashToken(`${move.salt}:${token}`).slice(0, 24);
  const keyHash = hashToken(key);
  if (move.keyHash !== keyHash) draft.record = { ...draft.record, move: { ...move, keyHash } };
  return key;
}

/** The room's last write here. The match is marked now, since its secret is about to leave even if the transfer fails. */
export function fence(draft: Draft, link: UsedLink): void {
  const { move } = draft.record;
  if (move?.stage !== "invited" || move.keyHash !== link.keyHash) return;
  if (draft.match.phase !== "finished") draft.match = { ...draft.match, moved: true };
  const at = draft.services.clock.wall();
  draft.record = { ...draft.record, move: { stage: "fenced", seat: move.seat, link, at } };
  draft.afterwards(() => void draft.room.close(fencedRefusal()));
}
