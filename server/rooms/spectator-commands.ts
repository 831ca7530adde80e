// Spectators who have a name and a token. Others can watch too, but cannot chat or come back into a locked room.
import type { Spectator } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { readLine } from "../../shared/core/text.ts";
import type { Departure, RoomRecord, SpectatorRecord } from "../store/store.ts";
import type { Draft, Room } from "./draft.ts";
import { hashToken, newToken, type Visitor } from "./identity.ts";
import { distinctName, isMuted, isSamePerson, withLeaver, withMute } from "./people.ts";
import { admitNewcomer, departureRefusal, withBan, withoutSpectator, withTokenRevoked } from "./roster.ts";

function idOf({ tokenHash }: SpectatorRecord): string {
  return tokenHash.slice(0, 8);
}

function spectatorRecord({ spectators = [] }: RoomRecord, id: string): SpectatorRecord {
  const record = spectators.find((other) => idOf(other) === id);
  if (!record) throw refusal("bad-request", "No spectator here has that id.");
  return record;
}

export function requireSpaceToWatch({ feed, services: { limits } }: Room): void {
  if (feed.spectators >= limits.spectators)
    throw refusal("full", `This room has ${limits.spectators} spectators, which is the most.`);
}

export function watch(
  draft: Draft,
  { banKeys: marks, name: known }: Visitor,
  { name: typed, waits }: { name: string; waits?: boolean },
): { id: string; name: string; token: string } {
  const { limits, entropy } = draft.services;
  const wanted = known ?? readLine(typed, "A name", limits.nameCharacters);
  admitNewcomer(draft.record, marks);
  requireSpaceToWatch(draft.room);

  const muted = isMuted(draft.record, marks);
  const { seats, spectators = [] } = withoutSpectator(draft.record, marks);
  const token = newToken(entropy);
  const name = distinctName(wanted, [...seats, ...spectators]);
  const spectator = { name, tokenHash: hashToken(token), muted, marks, ...(waits && { waits }) };
  // To make space, the earliest who is not here is forgotten.
  const most = Math.min(limits.spectators, limits.closeSpectators);
  const forgotten =
    spectators.length >= most &&
    spectators.find(({ tokenHash }) => draft.room.feed.connectionsWith(tokenHash).length === 0);
  if (forgotten === undefined)
    throw refusal("crowded", `This room has ${most} spectators with names. You can watch without one.`);
  draft.record = {
    ...draft.record,
    spectators: [...spectators.filter((other) => other !== forgotten), spectator],
  };
  return { id: idOf(spectator), name, token };
}

export function onlyWatching(): Refusal {
  return refusal("needs-seat", "Spectators can only watch. Take a seat first.");
}

/** What the rules know a spectator by. It stays the same if they come in again, and says nothing of who they are. */
export function actingSpectator({ game, record, match }: Draft, { tokenHash }: Visitor): string {
  const spectator = record.spectators?.find((each) => each.tokenHash === tokenHash);
  if (!game.spectatorActions || !spectator) throw onlyWatching();
  const { marks } = spectator;
  if (record.seats.some((seat) => isSamePerson(seat.marks, marks)))
    throw refusal("needs-seat", "You have a seat in this match, so you are not of its audience.");
  return hashToken(`${match.id}:${marks.person ?? tokenHash}`).slice(0, 12);
}

export function spectatorsHere({ record, feed }: Room): Spectator[] {
  return (record.spectators ?? [])
    .filter(({ tokenHash }) => feed.connectionsWith(tokenHash).length > 0)
    .map((spectator) => ({ id: idOf(spectator), name: spectator.name, muted: spectator.muted }));
}

export function muteSpectator(draft: Draft, id: string, muted: boolean): void {
  draft.record = withMute(draft.record, spectatorRecord(draft.record, id), muted);
}

export function kickSpectator(draft: Draft, id: string, ban: boolean): void {
  const spectator = spectatorRecord(draft.record, id);
  if (ban) draft.record = withBan(draft.record, spectator);
  removeSpectator(draft, spectator, ban ? "banned" : "kicked");
}

export function removeSpectator(draft: Draft, spectator: SpectatorRecord, departure: Departure): void {
  const { feed } = draft.room;
  draft.record = {
    ...withLeaver(withTokenRevoked(draft.record, spectator, departure), spectator),
    spectators: draft.record.spectators?.filter((other) => other !== spectator),
  };
  for (const connection of feed.connectionsWith(spectator.tokenHash))
    draft.afterwards(() => feed.dismiss(connection, departureRefusal(departure)));
}
