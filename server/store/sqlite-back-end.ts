import { closeSync, mkdirSync, openSync } from "node:fs";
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

/** Opens the folder's database for this process alone. Its calls block, so it belongs on a worker thread. */
export async function openSqliteBackEnd(folder: string): Promise<SqlBackEnd> {
  const lock = lockFolder(folder);
  const file = join(folder, "parea.sqlite");
  try {
    // It holds the secrets of running matches, so only its owner may read it.
    closeSync(openSync(file, "a", 0o600));
    const sqlite = new DatabaseSync(file, { timeout: 5000 });
    const db = connect(sqlite);
    await checkFormat(db);
    // Each room in play keeps a page of the journal's index in use. The usual cache has room for 500.
    sqlite.exec("pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -16000");
    await db.transaction().execute((tx) => migrate(tx));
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
        await db.destroy();
        // Kysely closes only a connection that it has used.
        if (sqlite.isOpen) sqlite.close();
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
