// The journal's one door. Nothing else knows how entries are laid out, and `Tables` does not name its table.
// A row is one entry, or once its match has finished a page of them, under the `seq` of the last.
import type { DatabaseSync } from "node:sqlite";
import { isDeepStrictEqual } from "node:util";
import type { Kysely, SelectQueryBuilder } from "kysely";
import type { GameTime, Move } from "../../shared/core/game.ts";
import { firstSeqOf, pack, readPage, type Row, unpack } from "./journal-page.ts";
import { pageDamage, type RoomWrite, type StoredEntry } from "./store.ts";
import type { Db, Tables } from "./tables.ts";

/** A room can stay loaded for weeks. To note its use with every move would double the writing. */
const USE_NOTED_EVERY_MS = 600_000;
/** Well under every database's limit on the parameters of a statement. */
const ROWS_A_STATEMENT = 500;
/** On SQLite, moves wait while a page's rows are deleted. Twice as many would double that, and save 5 to 17%. */
const ENTRIES_A_PAGE = 500;
/** Before compression. An entry that is larger has a page to itself. */
const BYTES_A_PAGE = 256 * 1024;

const COLUMNS = "match_id, seq, version, time, seat, action_id, input, events";
const POSTGRES_TYPES = ["text", "integer", "integer", "float8", "integer", "text", "text", "text"];

const ROW = ["seq", "version", "time", "seat", "action_id", "input", "events"] as const;

type Journal = { journal: Row & { match_id: string; page: Uint8Array | null } };

/** A row in the order of `COLUMNS`. */
type Values = (string | number | null)[];

/** One room's new entries. As arrays, they cross to another thread several times as fast as objects would. */
export type Appending = [code: string, epoch: number, ...rows: Values[]];

const withJournal = (db: Db): Kysely<Journal> => db as unknown as Kysely<Journal>;
const rowsOf = (db: Db, match: string): SelectQueryBuilder<Journal, "journal", object> =>
  withJournal(db).selectFrom("journal").where("match_id", "=", match);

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
  const rows = entries.map(({ actionId, input, events, drawn, ...entry }) => {
    const json = { input: JSON.stringify(input), events: eventsColumn({ events, drawn }) };
    return { ...entry, ...json, match_id: match, action_id: actionId };
  });
  for (let i = 0; i < rows.length; i += ROWS_A_STATEMENT)
    await withJournal(db)
      .insertInto("journal")
      .values(rows.slice(i, i + ROWS_A_STATEMENT))
      .execute();
}

/** One statement sees which rows are pages, and a page never changes. So packing meanwhile hides no entry. */
async function readRows(db: Db, match: string, after: number, most: number): Promise<Row[]> {
  const stored = await rowsOf(db, match)
    .select(ROW)
    .select((eb) => eb("page", "is not", null).as("isPage"))
    .where("seq", ">", after)
    .orderBy("seq")
    .limit(most)
    .execute();
  const rows: Row[] = [];
  for (const row of stored) {
    if (rows.length === most) break;
    if (!row.isPage) {
      rows.push(row);
      continue;
    }
    const found = await rowsOf(db, match).select("page").where("seq", "=", row.seq).executeTakeFirst();
    // The match has just been deleted.
    if (!found?.page) break;
    const packed = await readPage(found.page, after, most - rows.length);
    if (!packed) throw new Error(pageDamage(match, row.seq));
    rows.push(...packed);
  }
  return rows;
}

export async function readEntries(
  db: Db,
  match: string,
  after: number,
  most: number,
): Promise<StoredEntry[]> {
  const rows = await readRows(db, match, after, most);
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

/** The same entries as a replay file has them, in JSON. They are stored as that, so nothing is parsed. */
export async function readReplayLines(db: Db, match: string, after: number, most: number): Promise<string[]> {
  const rows = await readRows(db, match, after, most);
  return rows.map(({ seq, version, time, seat, input, events }) => {
    const happenings = events.startsWith("[") ? `"events":${events}` : events.slice(1, -1);
    return `{"seq":${seq},"version":${version},"time":${time},"seat":${seat},"input":${input},${happenings}}`;
  });
}

export async function countEntries(db: Db, match: string): Promise<number> {
  const last = await rowsOf(db, match).select("seq").orderBy("seq", "desc").limit(1).executeTakeFirst();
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
  for (let after = 0; ; after += ROWS_A_STATEMENT) {
    const rows = await readRows(db, match, after, ROWS_A_STATEMENT);
    if (rows.some((row) => row.action_id === null && !row.input.includes('"type":"@'))) return true;
    if (rows.length < ROWS_A_STATEMENT) return false;
  }
}

/** The first rows that are in no page, as many as one holds. They are measured first, since one can be huge. */
async function rowsToPack(db: Db, match: string): Promise<Row[]> {
  const loose = rowsOf(db, match).where("page", "is", null).orderBy("seq");
  const sizes = await loose
    .select(({ eb, fn }) => [
      "seq",
      eb(fn<number>("octet_length", ["input"]), "+", fn<number>("octet_length", ["events"])).as("bytes"),
    ])
    .limit(ENTRIES_A_PAGE)
    .execute();
  const first = sizes[0]?.seq;
  if (first === undefined) return [];
  let total = 0;
  const over = sizes.findIndex(({ seq, bytes }, i) => (total += bytes) > BYTES_A_PAGE || seq !== first + i);
  const last = first + (over < 0 ? sizes.length : Math.max(over, 1)) - 1;
  const rows = await loose.select(ROW).where("seq", ">=", first).where("seq", "<=", last).execute();
  // Another process has packed some of them meanwhile.
  return rows.length === last - first + 1 ? rows.map((row) => ({ ...row })) : rowsToPack(db, match);
}

/** Packs the next page of a journal that nobody adds to. False when none was left. */
export async function packPage(db: Db, match: string): Promise<boolean> {
  const rows = await rowsToPack(db, match);
  const [first, last] = [rows[0]?.seq, rows.at(-1)?.seq];
  if (first === undefined || last === undefined) return false;
  const page = await pack(rows);
  if (!isDeepStrictEqual(await unpack(page), rows))
    throw new Error(`The entries of match ${match} from ${first} on would not unpack as they are`);
  await withJournal(db)
    .transaction()
    .execute(async (tx) => {
      // A row that is changed, unlike one that is added, is seen by a deletion of the match that is under way.
      const { numUpdatedRows } = await tx
        .updateTable("journal")
        .set({ page, seat: null, action_id: null, input: "", events: "" })
        .where("match_id", "=", match)
        .where("seq", "=", last)
        .where("page", "is", null)
        .executeTakeFirstOrThrow();
      // Another process was first, or the match has been deleted.
      if (numUpdatedRows === 0n) return;
      const { numDeletedRows } = await tx
        .deleteFrom("journal")
        .where("match_id", "=", match)
        .where("seq", ">=", first)
        .where("seq", "<", last)
        .where("page", "is", null)
        .executeTakeFirstOrThrow();
      if (Number(numDeletedRows) !== last - first) throw new Error(`Match ${match} changed as it was packed`);
    });
  return true;
}

export type MatchIds = string[] | SelectQueryBuilder<Tables, "matches", { id: string }>;

export async function dropEntries(db: Db, matches: MatchIds): Promise<void> {
  await withJournal(db).deleteFrom("journal").where("match_id", "in", matches).execute();
  for (const table of ["clocks", "checkpoints"] as const)
    await db.deleteFrom(table).where("match_id", "in", matches).execute();
}

export async function renameJournal(db: Db, from: string, to: string): Promise<void> {
  await withJournal(db).updateTable("journal").set({ match_id: to }).where("match_id", "=", from).execute();
}

/** Each page in a file, with `first` as `null` if it is damaged. A file of a format before 10 has none. */
function* pagesIn(file: DatabaseSync): Generator<{ match: string; first: number | null; last: number }> {
  if (!file.prepare("select 1 from pragma_table_info('journal') where name = 'page'").get()) return;
  for (const row of file.prepare("select match_id, seq, page from journal where page is not null").iterate())
    yield { match: String(row.match_id), first: firstSeqOf(row.page), last: Number(row.seq) };
}

/** SQLite's own check does not look into a value. */
export function findDamagedPages(file: DatabaseSync): string[] {
  const findings: string[] = [];
  for (const { match, first, last } of pagesIn(file))
    if (first === null) findings.push(`${pageDamage(match, last)}.`);
  return findings;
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
  const beyondRows = new Map<string, number>();
  for (const { match, first, last } of pagesIn(copy)) {
    const entries = first === null ? 0 : last - first + 1;
    beyondRows.set(match, (beyondRows.get(match) ?? 0) + entries - 1);
  }
  const countOf = (match: string): number => Number(inCopy.get(match)?.count) + (beyondRows.get(match) ?? 0);
  const broken = matches.filter((match) => countOf(match) !== lastOf(match));
  for (const match of broken) copy.prepare("delete from journal where match_id = ?").run(match);
  return broken;
}
