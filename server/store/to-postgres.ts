// Copies a SQLite database into PostgreSQL. It asks SQLite what tables there are, so none can be forgotten.
import { type Kysely, sql } from "kysely";
import { Failure, messageOf } from "../base/failure.ts";
import { databaseIn } from "./backup.ts";
import { preparePostgres, withTablesLocked } from "./postgres.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";

type AnyTables = Kysely<Record<string, Record<string, unknown>>>;
type Progress = (table: string, rows: number) => void;

const ROWS_A_STATEMENT = 500;

/** All of it or none, into a database with no data yet. Returns the rows of each table. */
export async function copyToPostgres(
  folder: string,
  url: string,
  progress: Progress,
): Promise<Map<string, number>> {
  databaseIn(folder);
  // This takes the folder's lock, so no server can store a move that would be left behind.
  const source = await openSqliteBackEnd(folder);
  try {
    await preparePostgres(url);
    return await withTablesLocked(url, (tx) =>
      copyTables(source.db as unknown as AnyTables, tx as unknown as AnyTables, progress),
    ).catch((error: unknown) => {
      throw new Failure(`Nothing was copied: ${messageOf(error)}.`);
    });
  } finally {
    await source.close();
  }
}

async function copyTables(from: AnyTables, to: AnyTables, progress: Progress): Promise<Map<string, number>> {
  const tables = (await from.introspection.getTables())
    .map(({ name }) => name)
    .filter((name) => name !== "parea_format");
  for (const table of tables) {
    await sql`lock table ${sql.table(table)} in exclusive mode`.execute(to);
    if (await to.selectFrom(table).selectAll().limit(1).executeTakeFirst())
      throw new Error(`the PostgreSQL database has data already, in its table "${table}"`);
  }
  const counts = new Map<string, number>();
  for (const table of tables) {
    let count = 0;
    for await (const rows of pagesOf(from, table)) {
      await to.insertInto(table).values(rows).execute();
      progress(table, (count += rows.length));
    }
    counts.set(table, count);
  }
  return counts;
}

async function* pagesOf(db: AnyTables, table: string): AsyncGenerator<Record<string, unknown>[]> {
  let page: Record<string, unknown>[] = [];
  for await (const row of db.selectFrom(table).selectAll().stream()) {
    if (page.push(row) < ROWS_A_STATEMENT) continue;
    yield page;
    page = [];
  }
  if (page.length > 0) yield page;
}
