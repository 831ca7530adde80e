import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { Kysely, sql, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import { Failure, messageOf } from "../failure.ts";
import { type Appending, JOURNAL_COLUMNS, USE_NOTED_EVERY_MS } from "./appending.ts";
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
    // Each room in play keeps a page of the journal's index in use. The usual cache has room for 500.
    sqlite.exec("pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -16000");
    await db.transaction().execute((tx) => migrate(tx));
    const size = sqlite.prepare(
      "select (page_count - freelist_count) * page_size as bytes " +
        "from pragma_page_count, pragma_freelist_count, pragma_page_size",
    );
    const append = appender(sqlite);
    return {
      db,
      holdEpochs: (tx, codes) =>
        tx
          .selectFrom("rooms")
          .select(["code", "epoch"])
          .where("code", "in", sql<string>`(select value from json_each(${JSON.stringify(codes)}))`)
          .execute(),
      // There is one connection, so whoever holds it is in no transaction but their own.
      append: async (appendings, tx) =>
        tx ? append(appendings) : db.connection().execute(async () => append(appendings)),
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

/** Works in the transaction that is open, or else in one of its own. */
function appender(sqlite: DatabaseSync): (appendings: Appending[]) => string[] {
  const [begin, commit] = [sqlite.prepare("begin"), sqlite.prepare("commit")];
  const lastUse = sqlite.prepare("select coalesce(used_at, 0) from rooms where code = ? and epoch = ?");
  lastUse.setReturnArrays(true);
  const noteUse = sqlite.prepare("update rooms set used_at = ? where code = ?");
  const insert = sqlite.prepare(`insert into journal (${JOURNAL_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?)`);

  function append(appendings: Appending[]): string[] {
    const now = Date.now();
    const fenced: string[] = [];
    for (const [code, epoch, ...rows] of appendings) {
      const usedAt = (lastUse.get(code, epoch) as unknown as [number] | undefined)?.[0];
      if (usedAt === undefined) {
        fenced.push(code);
        continue;
      }
      if (now - usedAt > USE_NOTED_EVERY_MS) noteUse.run(now, code);
      for (const row of rows) insert.run(...row);
    }
    return fenced;
  }

  return (appendings) => {
    if (sqlite.isTransaction) return append(appendings);
    begin.run();
    try {
      const fenced = append(appendings);
      commit.run();
      return fenced;
    } finally {
      if (sqlite.isTransaction) sqlite.exec("rollback");
    }
  };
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
  const prepare = (text: string): SqliteStatement => {
    const statement = sqlite.prepare(text);
    const values = (parameters: readonly unknown[]): SQLInputValue[] => parameters as SQLInputValue[];
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(...values(parameters)),
      iterate: (parameters) => statement.iterate(...values(parameters)),
      // A full disk makes SQLite roll back by itself. A second rollback would fail and hide that cause.
      run: (parameters) =>
        text === "rollback" && !sqlite.isTransaction
          ? { changes: 0, lastInsertRowid: 0 }
          : statement.run(...values(parameters)),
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
