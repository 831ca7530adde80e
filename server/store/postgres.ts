import { setTimeout as sleep } from "node:timers/promises";
import { CompiledQuery, sql } from "kysely";
import { Failure, messageOf, withoutPassword } from "../base/failure.ts";
import { postgresAppend } from "./journal.ts";
import { migrate } from "./migrations.ts";
import { PostgresConnections } from "./postgres-pool.ts";
import { type SqlBackEnd, SqlStore } from "./sql-store.ts";
import { type Store, StoreUnreachable } from "./store.ts";
import type { Db } from "./tables.ts";

/** "parea" in ASCII. Whoever holds this advisory lock may change the tables. */
const FORMAT_LOCK = 0x70_61_72_65_61;

/** The timeout is longer than a frozen process can hold a room's row. */
const FOR_ROOMS = { connections: 6, timeoutMs: 7000 };
const FOR_FEATURES = { connections: 4, timeoutMs: 12_000 };
const GOODBYE_MS = 1000;

/** The PostgreSQL store, which any number of processes can share. Throws a `Failure` that names what is wrong. */
export async function openPostgresStore(url: string): Promise<Store> {
  await preparePostgres(url);
  return new SqlStore(backEndAt(url));
}

/** Checks the database, and brings it to the newest format. */
export async function preparePostgres(url: string): Promise<void> {
  try {
    await withTablesLocked(url, async (tx) => {
      const { rows } = await sql<{ schema: string; encoding: string }>`
        select current_schema() as schema, current_setting('server_encoding') as encoding
      `.execute(tx);
      const { schema, encoding = "" } = rows[0] ?? {};
      // SQL_ASCII keeps whatever bytes it is given.
      if (!["UTF8", "SQL_ASCII"].includes(encoding)) {
        throw new Error(
          `its encoding is ${encoding}, which cannot hold all that players write. Make one with "createdb --encoding=UTF8 --template=template0 NAME", and bring any data over with pg_dump.`,
        );
      }
      await migrate(tx, schema);
    });
  } catch (error) {
    const cause = error instanceof StoreUnreachable ? error.cause : error;
    throw new Failure(`Cannot open the database ${withoutPassword(url)}: ${messageOf(cause)}`);
  }
}

/** A transaction that may take its time, and that a process which is starting waits for. */
export async function withTablesLocked<T>(url: string, work: (tx: Db) => Promise<T>): Promise<T> {
  await using db = new PostgresConnections(url).open({ connections: 1, timeoutMs: 0 });
  return await db.transaction().execute(async (tx) => {
    await sql`set local idle_in_transaction_session_timeout = '60s'`.execute(tx);
    await sql`select pg_advisory_xact_lock(${FORMAT_LOCK})`.execute(tx);
    return work(tx);
  });
}

function backEndAt(url: string): SqlBackEnd {
  const connections = new PostgresConnections(url);
  const [db, queriesDb] = [connections.open(FOR_ROOMS), connections.open(FOR_FEATURES)];
  return {
    db,
    queriesDb,
    append: (appendings, tx = db) =>
      postgresAppend((text, parameters) => tx.executeQuery(CompiledQuery.raw(text, parameters)), appendings),
    async size() {
      const { rows } = await sql<{ bytes: number }>`
        select sum(pg_total_relation_size(oid)) as bytes from pg_class
        where relkind = 'r' and relnamespace = (select oid from pg_namespace where nspname = current_schema())
      `.execute(db);
      return rows[0]?.bytes ?? 0;
    },
    async close() {
      // A connection that has gone silent would never say goodbye.
      const closed = Promise.all([db.destroy(), queriesDb.destroy()]);
      await Promise.race([closed, sleep(GOODBYE_MS, undefined, { ref: false })]);
      connections.cutAll();
    },
  };
}
