// A room's chat. While a match is played its game says who hears whom, and those who do not hear a line learn nothing of it.
import { SPECTATOR, type Viewer } from "../../shared/core/game.ts";
import { type ChatLine, SPECTATORS_SEAT } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { readLine } from "../../shared/core/text.ts";
import type { StoredLine } from "../store/store.ts";
import type { Connection } from "./connection.ts";
import type { Draft, Room } from "./draft.ts";
import type { Visitor } from "./identity.ts";
import { holderOf } from "./roster.ts";

export function say(draft: Draft, { tokenHash }: Visitor, typed: string): void {
  const { limits, clock } = draft.services;
  const speaker = holderOf(draft.record, tokenHash);
  if (!speaker) throw refusal("needs-seat", "To chat, take a seat or watch under a name.");
  const seat = "seat" in speaker ? speaker.seat : SPECTATOR;
  if (speaker.muted) throw refusal("muted", "The leader has muted you.");
  if (seat === SPECTATOR && draft.record.spectatorChat === false)
    throw refusal("muted", "The leader has turned the spectators' chat off.");
  draft.room.rates.chat.take(seat ?? speaker.tokenHash, clock.now());
  const text = readLine(typed, "A chat line", limits.chatCharacters);
  const last = draft.room.chat.at(-1);
  const hearing = hearingOf(draft.room, seat, last);
  const line = { n: (last?.n ?? 0) + 1, seat: seat ?? SPECTATORS_SEAT, name: speaker.name, text };
  draft.line = hearing ? { ...line, hearing } : line;
}

export function hears({ match }: Room, speaker: Viewer, listener: Viewer): boolean {
  return match.record.phase !== "playing" || match.runner.hears(speaker, listener);
}

/** The line as one viewer gets it, if at all. It is numbered among their own, since a gap would tell of the others. */
export function lineFor({ hearing, ...line }: StoredLine, viewer: Viewer): ChatLine | null {
  if (hearing?.to && !hearing.to.includes(viewer)) return null;
  return { ...line, n: line.n - missedBy(hearing, String(viewer)), ...(hearing?.to && { limited: true }) };
}

/** The lines that the room has kept, for somebody who has just come or has another seat. */
export function sendChat({ chat, feed }: Room, to: Connection, viewer: Viewer): void {
  const lines = chat.flatMap((line) => lineFor(line, viewer) ?? []);
  if (lines.length > 0) feed.send(to, { type: "chat", body: lines });
}

function hearingOf(room: Room, speaker: Viewer, last: StoredLine | undefined): StoredLine["hearing"] {
  const viewers = [SPECTATOR, ...room.record.seats.map(({ seat }) => seat)];
  const to = viewers.filter((viewer) => hears(room, speaker, viewer));
  if (to.length === viewers.length) return last?.hearing && { missed: last.hearing.missed };
  const known = new Set([...Object.keys(last?.hearing?.missed ?? {}), ...viewers.map(String)]);
  const missed = Array.from(known, (key): [string, number] => [
    key,
    missedBy(last?.hearing, key) + (to.map(String).includes(key) ? 0 : 1),
  ]);
  return { to, missed: Object.fromEntries(missed) };
}

/** A seat that was taken since has missed what a spectator has. */
function missedBy(hearing: StoredLine["hearing"], viewer: string): number {
  return hearing?.missed[viewer] ?? hearing?.missed[String(SPECTATOR)] ?? 0;
}
