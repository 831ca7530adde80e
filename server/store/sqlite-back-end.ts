import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { Kysely, sql, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import { Failure, messageOf } from "../base/failure.ts";
import { TAIL_POLICY } from "./journal-tail.ts";
import { checkFormat, migrate } from "./migrations.ts";
import { journalRow } from "./rows.ts";
import type { SqlBackEnd } from "./sql-store.ts";
import { SqliteJournal } from "./sqlite-journal.ts";
import type { Tables } from "./tables.ts";

const STATEMENTS_KEPT = 200;
const SQLITE_BUSY = 5;

type Before = (query: string, parameters: readonly unknown[]) => void;

/** Opens the folder's database for this process alone. Its calls block, so it belongs on a worker thread. */
export async function openSqliteBackEnd(folder: string, policy = TAIL_POLICY): Promise<SqlBackEnd> {
  const lock = lockFolder(folder);
  const file = join(folder, "parea.sqlite");
  try {
    // It holds the secrets of running matches, so only its owner may read it.
    closeSync(openSync(file, "a", 0o600));
    const sqlite = new DatabaseSync(file, { timeout: 5000 });
    const connect = (before: Before): Kysely<Tables> =>
      new Kysely({ dialect: new SqliteDialect({ database: forKysely(sqlite, before) }) });
    const unmigrated = connect(() => {});
    await checkFormat(unmigrated);
    // Each room in play keeps a page of the journal's index in use. The usual cache has room for 500.
    sqlite.exec("pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -16000");
    await unmigrated.transaction().execute((tx) => migrate(tx));
    const journal = new SqliteJournal(sqlite, policy);
    const db = connect((query, parameters) => journal.before(query, parameters));
    const size = sqlite.prepare(
      "select (page_count - freelist_count) * page_size as bytes " +
        "from pragma_page_count, pragma_freelist_count, pragma_page_size",
    );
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
        tx ? journal.append(appendings) : db.connection().execute(async () => journal.append(appendings)),
      readJournal: (match, after, most) =>
        db.connection().execute(async () => journal.read(match, after, most).map(journalRow)),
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

function forKysely(sqlite: DatabaseSync, before: Before): SqliteDatabase {
  const prepared = new Map<string, SqliteStatement>();
  const prepare = (text: string): SqliteStatement => {
    const statement = sqlite.prepare(text);
    const announce = (parameters: readonly unknown[]): SQLInputValue[] => {
      before(text, parameters);
      return parameters as SQLInputValue[];
    };
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(...announce(parameters)),
      iterate: (parameters) => statement.iterate(...announce(parameters)),
      run(parameters) {
        const values = announce(parameters);
        // A full disk makes SQLite roll back by itself. A second rollback would fail and hide that cause.
        return text === "rollback" && !sqlite.isTransaction
          ? { changes: 0, lastInsertRowid: 0 }
          : statement.run(...values);
      },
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
