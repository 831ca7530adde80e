import { closeSync, existsSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import {
  type DatabaseConnection,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from "kysely";
import { Failure, messageOf } from "../base/failure.ts";
import { sqliteAppend } from "./journal.ts";
import { checkFormat, migrate } from "./migrations.ts";
import type { SqlBackEnd } from "./sql-store.ts";
import type { Db } from "./tables.ts";

const STATEMENTS_KEPT = 200;
const SQLITE_BUSY = 5;
const IDLE_MS = 1000;

const NO_DATA =
  "a database was here, but this file has none of Parea's data. If it is a copy, copy parea.sqlite-wal with it, or restore a backup. To start anew, delete both.";

/** Opens the folder's database for this process alone. Its calls block, so it belongs on a worker thread. */
export async function openSqliteBackEnd(folder: string): Promise<SqlBackEnd> {
  const lock = lockFolder(folder);
  const file = join(folder, "parea.sqlite");
  const isNew = !existsSync(file) && !existsSync(`${file}-wal`);
  try {
    // SQLite would delete the log beside an empty file, and the data may all be there.
    if (!isNew && !statSync(file, { throwIfNoEntry: false })?.size) throw new Error(NO_DATA);
    // It holds the secrets of running matches, so only its owner may read it.
    closeSync(openSync(file, "a", 0o600));
    const sqlite = new DatabaseSync(file, { timeout: 5000 });
    const db = connect(sqlite);
    if ((await checkFormat(db)) === 0 && !isNew) {
      sqlite.close();
      throw new Error(NO_DATA);
    }
    // On macOS a plain sync leaves the data in the drive's cache.
    sqlite.exec("pragma synchronous = full; pragma fullfsync = on");
    // Before there is a log, so that a new database's tables are in its file from the start.
    await db.transaction().execute((tx) => migrate(tx));
    // Each room in play keeps a page of the journal's index in use. The usual cache has room for 500.
    sqlite.exec("pragma journal_mode = wal; pragma cache_size = -16000");
    const checkpoints = checkpointWhenIdle(sqlite);
    const append = sqliteAppend(sqlite);
    const size = sqlite.prepare(
      "select (page_count - freelist_count) * page_size as bytes " +
        "from pragma_page_count, pragma_freelist_count, pragma_page_size",
    );
    return {
      db,
      append: async (appendings, tx) =>
        tx ? append(appendings) : db.transaction().execute(async () => append(appendings)),
      size: () => Promise.resolve(Number(size.get()?.bytes)),
      async close() {
        clearInterval(checkpoints);
        await db.destroy();
        // Kysely closes only a connection that it has used.
        if (sqlite.isOpen) sqlite.close();
        lock.close();
      },
    };
  } catch (error) {
    if (isNew) rmSync(file, { force: true });
    lock.close();
    throw new Failure(`Cannot open ${file}: ${messageOf(error)}`);
  }
}

export function openSqliteReader(folder: string): Db {
  return connect(new DatabaseSync(join(folder, "parea.sqlite"), { readOnly: true, timeout: 5000 }));
}

/** By itself SQLite leaves up to 4 MB in its log. This way the one file of a quiet server has all the data. */
function checkpointWhenIdle(sqlite: DatabaseSync): NodeJS.Timeout {
  const countChanges = sqlite.prepare("select total_changes() as count");
  let before: unknown;
  return setInterval(() => {
    const changes = countChanges.get()?.count;
    try {
      if (changes === before && !sqlite.isTransaction) sqlite.exec("pragma wal_checkpoint(passive)");
    } catch {
      // The data is safe in the log, and a disk that fails shows in the next commit.
    }
    before = changes;
  }, IDLE_MS).unref();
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

function connect(sqlite: DatabaseSync): Db {
  const config = { database: forKysely(sqlite) };
  class Driver extends SqliteDriver {
    /** A full disk makes SQLite roll back by itself. A second rollback would fail and hide that cause. */
    override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
      if (sqlite.isTransaction) await super.rollbackTransaction(connection);
    }
  }
  class Dialect extends SqliteDialect {
    override createDriver(): Driver {
      return new Driver(config);
    }
  }
  return new Kysely({ dialect: new Dialect(config) });
}

function forKysely(sqlite: DatabaseSync): SqliteDatabase {
  const prepared = new Map<string, SqliteStatement>();
  const prepare = (text: string): SqliteStatement => {
    const statement = sqlite.prepare(text);
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(...(parameters as SQLInputValue[])),
      iterate: (parameters) => statement.iterate(...(parameters as SQLInputValue[])),
      run: (parameters) => statement.run(...(parameters as SQLInputValue[])),
    };
  };
  return {
    close: () => sqlite.close(),
    prepare(text) {
      const known = prepared.get(text);
      if (known) return known;
      if (prepared.size >= STATEMENTS_KEPT) prepared.clear();
      const statement = prepare(text);
      prepared.set(text, statement);
      return statement;
    },
  };
}
