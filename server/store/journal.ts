// The journal's part of a commit. Every move passes through here, so it is kept flat and cheap.
import type { RoomWrite, StoredEntry } from "./store.ts";

/** A room can stay loaded for weeks. To note its use with every move would double the writing. */
export const USE_NOTED_EVERY_MS = 600_000;

export const JOURNAL_COLUMNS = "match_id, seq, version, time, seat, action_id, input, events";

export type JournalValues = [
  match: string,
  seq: number,
  version: number,
  time: number,
  seat: number | null,
  actionId: string | null,
  input: string,
  events: string,
];

/** One room's new entries. As arrays, they cross to another thread several times as fast as objects would. */
export type Appending = [code: string, epoch: number, ...rows: JournalValues[]];

export function journalValues(match: string, entry: StoredEntry): JournalValues {
  const { seq, version, time, seat, actionId, input, events } = entry;
  return [match, seq, version, time, seat, actionId, JSON.stringify(input), JSON.stringify(events)];
}

export function appendingOf({ code, epoch, entries }: RoomWrite): Appending {
  const appending: Appending = [code, epoch];
  for (const { match, entry } of entries) appending.push(journalValues(match, entry));
  return appending;
}

export function hasOnlyEntries({ room, matches, chat }: RoomWrite): boolean {
  return room === null && matches.length + chat.length === 0;
}
