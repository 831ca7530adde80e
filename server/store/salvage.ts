// Checking a SQLite database, and copying what can still be read of a damaged one.
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { dropBrokenJournals, findDamagedPages } from "./journal.ts";
import { isDamage } from "./store.ts";

/** More rows than lie under one inner page of a table. Past these it looks ahead in leaps. */
const ROWS_TRIED_SINGLY = 50_000;
const MOST_FINDINGS = 5;

export interface Salvage {
  /** Those that had rows which could not be read. */
  damagedTables: string[];
  rooms: number;
  /** The codes of rooms that were left out with their match. */
  lostRooms: string[];
  lostMatches: number;
}

/** The first few findings; none if the file is whole. */
export function findDamage(file: string): string[] {
  using db = new DatabaseSync(file, { readOnly: true, timeout: 5000 });
  try {
    const findings = textsOf(db, `pragma integrity_check(${MOST_FINDINGS})`)
      .flatMap((text) => text.split("\n"))
      .filter((line) => line !== "ok" && !line.startsWith("***"));
    return findings.length > 0 ? findings : findDamagedPages(db).slice(0, MOST_FINDINGS);
  } catch (error) {
    if (isDamage(error)) return [(error as Error).message];
    throw error;
  }
}

/** Copies every row that can be read into an empty file, and then leaves out the matches that are not whole. */
export function salvage(file: string, into: string): Salvage {
  using damaged = new DatabaseSync(file, { readOnly: true, timeout: 5000 });
  using copy = new DatabaseSync(into);
  copy.exec("begin");
  for (const statement of textsOf(
    damaged,
    "select sql from sqlite_schema where sql is not null order by rowid",
  ))
    copy.exec(statement);
  const tables = textsOf(copy, "select name from sqlite_schema where type = 'table'");
  const damagedTables = tables.filter((table) => !copyRows(damaged, copy, table));

  const broken = dropBrokenJournals(copy, damaged, textsOf(copy, "select id from matches"));
  for (const id of broken) copy.prepare("delete from matches where id = ?").run(id);
  const ofNoMatch = "where match_id not in (select id from matches)";
  const lostRooms = textsOf(copy, `select code from rooms ${ofNoMatch} order by code`);
  for (const table of ["rooms", "played", "results", "scores", "clocks", "checkpoints", "endings"])
    if (tables.includes(table)) copy.exec(`delete from ${table} ${ofNoMatch}`);
  copy.exec("delete from chat where code not in (select code from rooms); commit");
  return {
    damagedTables,
    rooms: textsOf(copy, "select code from rooms").length,
    lostRooms,
    lostMatches: broken.length,
  };
}

function textsOf(db: DatabaseSync, query: string): string[] {
  return db
    .prepare(query)
    .all()
    .map((row) => String(Object.values(row)[0]));
}

/** Walks the table itself and none of its indexes, and steps over what cannot be read. True if nothing was. */
function copyRows(from: DatabaseSync, to: DatabaseSync, table: string): boolean {
  const read = from.prepare(`select rowid as _row, * from "${table}" where rowid > ? order by rowid`);
  const places = read
    .columns()
    .slice(1)
    .map(() => "?");
  const insert = to.prepare(`insert or ignore into "${table}" values (${places.join()})`);
  let [last, misses, isWhole] = [0, 0, true];
  while (last < Number.MAX_SAFE_INTEGER) {
    try {
      for (const { _row: row, ...values } of read.iterate(last)) {
        insert.run(...(Object.values(values) as SQLInputValue[]));
        [last, misses] = [Number(row), 0];
      }
      break;
    } catch (error) {
      if (!isDamage(error)) throw error;
      isWhole = false;
      last += 2 ** Math.max(0, ++misses - ROWS_TRIED_SINGLY);
    }
  }
  return isWhole;
}
