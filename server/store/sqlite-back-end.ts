import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import { Failure, messageOf } from "../failure.ts";
import { checkFormat, migrate } from "./migrations.ts";
import type { SqlBackEnd } from "./sql-store.ts";
import type { Tables } from "./tables.ts";

const STATEMENTS_KEPT = 200;
const SQLITE_BUSY = 5;

/** Opens the folder's database for this process alone. Its calls block, so it belongs on a worker thread. */
export async function openSqliteBackEnd(folder: string): Promise<SqlBackEnd> {
  const lock = lockFolder(folder);
  const file = join(folder, "parea.sqlite");
  try {
    // It holds the secrets of running matches, so only its owner may read it.
    closeSync(openSync(file, "a", 0o600));
    const sqlite = new DatabaseSync(file, { timeout: 5000 });
    const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: forKysely(sqlite) }) });
    await checkFormat(db);
    sqlite.exec("pragma journal_mode = wal; pragma synchronous = full");
    await db.transaction().execute((tx) => migrate(tx));
    const size = sqlite.prepare(
      "select (page_count - freelist_count) * page_size as bytes " +
        "from pragma_page_count, pragma_freelist_count, pragma_page_size",
    );
    const epoch = sqlite.prepare("select epoch, used_at from rooms where code = ?");
    epoch.setReturnArrays(true);
    const entry = sqlite.prepare(
      "insert into journal (match_id, seq, version, time, seat, action_id, input, events) values (?, ?, ?, ?, ?, ?, ?, ?)",
    );
    return {
      db,
      // There is one connection, so these run in the transaction that holds it.
      holdEpochs: (_tx, codes) =>
        Promise.resolve(
          codes.flatMap((code) => {
            const row = epoch.get(code) as unknown as [number, number | null] | undefined;
            return row ? { code, epoch: row[0], used_at: row[1] } : [];
          }),
        ),
      async append(_tx, rows) {
        for (const row of rows)
          entry.run(
            row.match_id,
            row.seq,
            row.version,
            row.time,
            row.seat,
            row.action_id,
            row.input,
            row.events,
          );
      },
      size: () => Promise.resolve(Number(size.get()?.bytes)),
      async close() {
        await db.destroy();
        lock.close();
      },
    };
  } catch (error) {
    lock.close();
    throw new Failure(`Cannot open ${file}: ${messageOf(error)}`);
  }
}

/** SQLite's own file lock, which the system lifts however the process ends. A pid file would outlive a crash. */
function lockFolder(folder: string): DatabaseSync {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = new DatabaseSync(join(folder, "parea.lock"), { timeout: 2500 });
    lock.exec("pragma journal_mode = off; pragma locking_mode = exclusive; pragma user_version = 1");
    return lock;
  } catch (error) {
    throw new Failure(
      (error as { errcode?: number }).errcode === SQLITE_BUSY
        ? `The data folder ${folder} is in use by another Parea. Stop that one, or choose a folder with --data.`
        : `The data folder ${folder} is read-only or cannot be written (${messageOf(error)}). Choose another with --data.`,
    );
  }
}

function forKysely(sqlite: DatabaseSync): SqliteDatabase {
  const prepared = new Map<string, SqliteStatement>();
  const prepare = (sql: string): SqliteStatement => {
    const statement = sqlite.prepare(sql);
    const values = (parameters: readonly unknown[]): SQLInputValue[] => parameters as SQLInputValue[];
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(...values(parameters)),
      iterate: (parameters) => statement.iterate(...values(parameters)),
      // A full disk makes SQLite roll back by itself. A second rollback would fail and hide that cause.
      run: (parameters) =>
        sql === "rollback" && !sqlite.isTransaction
          ? { changes: 0, lastInsertRowid: 0 }
          : statement.run(...values(parameters)),
    };
  };
  return {
    close: () => sqlite.close(),
    prepare(sql) {
      const known = prepared.get(sql);
      if (known) return known;
      if (prepared.size >= STATEMENTS_KEPT) prepared.clear();
      const statement = prepare(sql);
      prepared.set(sql, statement);
      return statement;
    },
  };
}
