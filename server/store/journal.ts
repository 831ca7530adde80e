// The journal's one door. Nothing else knows how entries are laid out, and `Tables` does not name its table.
import type { DatabaseSync } from "node:sqlite";
import type { Kysely, SelectQueryBuilder } from "kysely";
import type { GameTime, Move } from "../../shared/core/game.ts";
import type { RoomWrite, StoredEntry } from "./store.ts";
import type { Db, Tables } from "./tables.ts";

/** A room can stay loaded for weeks. To note its use with every move would double the writing. */
const USE_NOTED_EVERY_MS = 600_000;
/** Well under every database's limit on the parameters of a statement. */
const ROWS_A_STATEMENT = 500;

const COLUMNS = "match_id, seq, version, time, seat, action_id, input, events";
const POSTGRES_TYPES = ["text", "integer", "integer", "float8", "integer", "text", "text", "text"];

interface Row {
  match_id: string;
  seq: number;
  version: number;
  time: number;
  seat: number | null;
  action_id: string | null;
  input: string;
  /** A list, or with cards that were drawn `{events, drawn}`. */
  events: string;
}

/** A row in the order of `COLUMNS`. */
type Values = (string | number | null)[];

/** One room's new entries. As arrays, they cross to another thread several times as fast as objects would. */
export type Appending = [code: string, epoch: number, ...rows: Values[]];

const withJournal = (db: Db): Kysely<{ journal: Row }> => db as unknown as Kysely<{ journal: Row }>;

function valuesOf(match: string, entry: StoredEntry): Values {
  const { seq, version, time, seat, actionId, input } = entry;
  return [match, seq, version, time, seat, actionId, JSON.stringify(input), eventsColumn(entry)];
}

type Happenings = Pick<StoredEntry, "events" | "drawn">;

function eventsColumn({ events, drawn }: Happenings): string {
  return JSON.stringify(drawn ? { events, drawn } : events);
}

function fromEventsColumn(json: string): Happenings {
  const value = JSON.parse(json) as unknown[] | Happenings;
  return Array.isArray(value) ? { events: value } : value;
}

export function appendingOf({ code, epoch, entries }: RoomWrite): Appending {
  return [code, epoch, ...entries.map(({ match, entry }) => valuesOf(match, entry))];
}

/** Gives SQLite's way to append, which must be called in a transaction. It returns the rooms whose epochs do not hold. */
export function sqliteAppend(sqlite: DatabaseSync): (appendings: Appending[]) => string[] {
  const readRoom = sqlite.prepare("select epoch, coalesce(used_at, 0) as usedAt from rooms where code = ?");
  const noteUse = sqlite.prepare("update rooms set used_at = ? where code = ?");
  const insert = sqlite.prepare(`insert into journal (${COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?)`);
  return (appendings) => {
    const now = Date.now();
    const fenced: string[] = [];
    for (const [code, epoch, ...rows] of appendings) {
      const room = readRoom.get(code) as { epoch: number; usedAt: number } | undefined;
      if (room?.epoch !== epoch) {
        fenced.push(code);
        continue;
      }
      if (now - room.usedAt > USE_NOTED_EVERY_MS) noteUse.run(now, code);
      for (const row of rows) insert.run(...row);
    }
    return fenced;
  };
}

const ARRAYS = ["text", "integer", ...POSTGRES_TYPES].map((type, i) => `$${i + 3}::${type}[]`);

/**
 * PostgreSQL's way is one statement, so a commit of moves is one round trip, and a process that freezes in it
 * holds no rows. It takes the rooms in order of their codes, so that two commits never wait for each other.
 */
const POSTGRES_APPEND = `
  with held as materialized (
    select code, epoch, used_at from rooms where code = any($1) order by code for update
  ), noted as (
    update rooms set used_at = $2::float8
    where code in (select code from held where coalesce(used_at, 0) < $2::float8 - ${USE_NOTED_EVERY_MS})
  ), stored as (
    insert into journal (${COLUMNS})
    select ${COLUMNS} from unnest(${ARRAYS.join(", ")}) as entry (code, epoch, ${COLUMNS}) join held using (code, epoch)
  )
  select code, epoch from held`;

export async function postgresAppend(
  query: (text: string, parameters: unknown[]) => Promise<{ rows: { code: string; epoch: number }[] }>,
  appendings: Appending[],
): Promise<string[]> {
  const entries = appendings.flatMap(([code, epoch, ...rows]) => rows.map((row) => [code, epoch, ...row]));
  const columns = ARRAYS.map((_, i) => entries.map((entry) => entry[i]));
  const { rows } = await query(POSTGRES_APPEND, [appendings.map(([code]) => code), Date.now(), ...columns]);
  const epochs = new Map(rows.map(({ code, epoch }) => [code, epoch]));
  return appendings.filter(([code, epoch]) => epochs.get(code) !== epoch).map(([code]) => code);
}

/** Stores entries that no room is writing, such as those that another host sends. */
export async function addEntries(db: Db, match: string, entries: StoredEntry[]): Promise<void> {
  const rows = entries.map(({ actionId, input, events, drawn, ...entry }): Row => {
    const json = { input: JSON.stringify(input), events: eventsColumn({ events, drawn }) };
    return { ...entry, ...json, match_id: match, action_id: actionId };
  });
  for (let i = 0; i < rows.length; i += ROWS_A_STATEMENT)
    await withJournal(db)
      .insertInto("journal")
      .values(rows.slice(i, i + ROWS_A_STATEMENT))
      .execute();
}

export async function readEntries(
  db: Db,
  match: string,
  after: number,
  most: number,
): Promise<StoredEntry[]> {
  const rows = await withJournal(db)
    .selectFrom("journal")
    .selectAll()
    .where("match_id", "=", match)
    .where("seq", ">", after)
    .orderBy("seq")
    .limit(most)
    .execute();
  return rows.map(({ seq, version, time, seat, action_id: actionId, input, events }) => ({
    seq,
    version,
    time,
    seat,
    actionId,
    input: JSON.parse(input) as Move,
    ...fromEventsColumn(events),
  }));
}

export async function countEntries(db: Db, match: string): Promise<number> {
  const last = await withJournal(db)
    .selectFrom("journal")
    .select("seq")
    .where("match_id", "=", match)
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
  return last?.seq ?? 0;
}

export async function noteTimes(db: Db, times: [match: string, time: GameTime][]): Promise<void> {
  for (let i = 0; i < times.length; i += ROWS_A_STATEMENT)
    await db
      .insertInto("clocks")
      .values(times.slice(i, i + ROWS_A_STATEMENT).map(([match, time]) => ({ match_id: match, time })))
      .onConflict((conflict) =>
        conflict
          .column("match_id")
          .doUpdateSet((eb) => ({ time: eb.ref("excluded.time") }))
          .whereRef("excluded.time", ">", "clocks.time"),
      )
      .execute();
}

/** Whether the room made a move for some seat. Only those moves have no action id. */
export async function hasBotMoves(db: Db, match: string): Promise<boolean> {
  const move = await withJournal(db)
    .selectFrom("journal")
    .select("seq")
    .where("match_id", "=", match)
    .where("action_id", "is", null)
    .where("input", "not like", '%"type":"@%')
    .limit(1)
    .executeTakeFirst();
  return move !== undefined;
}

export type MatchIds = string[] | SelectQueryBuilder<Tables, "matches", { id: string }>;

export async function dropEntries(db: Db, matches: MatchIds): Promise<void> {
  await withJournal(db).deleteFrom("journal").where("match_id", "in", matches).execute();
  await db.deleteFrom("clocks").where("match_id", "in", matches).execute();
}

export async function renameJournal(db: Db, from: string, to: string): Promise<void> {
  await withJournal(db).updateTable("journal").set({ match_id: to }).where("match_id", "=", from).execute();
}

/**
 * Deletes from a salvaged copy each journal that has lost an entry, and gives their matches. Where the last
 * entries are gone, only the damaged file's index still knows of them.
 */
export function dropBrokenJournals(copy: DatabaseSync, damaged: DatabaseSync, matches: string[]): string[] {
  const extent = "select count(*) as count, coalesce(max(seq), 0) as last from journal where match_id = ?";
  const [inCopy, inIndex] = [copy.prepare(extent), damaged.prepare(extent)];
  const lastOf = (match: string): unknown => {
    try {
      return inIndex.get(match)?.last;
    } catch {
      return inCopy.get(match)?.last;
    }
  };
  const broken = matches.filter((match) => inCopy.get(match)?.count !== lastOf(match));
  for (const match of broken) copy.prepare("delete from journal where match_id = ?").run(match);
  return broken;
}
