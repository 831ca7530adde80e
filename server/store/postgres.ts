import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  type PostgresPool,
  type PostgresPoolClient,
  sql,
} from "kysely";
import pg from "pg";
import { Failure, messageOf, withoutPassword } from "../base/failure.ts";
import { postgresAppend } from "./journal.ts";
import { migrate } from "./migrations.ts";
import { type SqlBackEnd, SqlStore } from "./sql-store.ts";
import { type Store, StoreUnreachable } from "./store.ts";
import type { Tables } from "./tables.ts";

/** "parea" in ASCII. Whoever holds this advisory lock may change the tables. */
const FORMAT_LOCK = 0x70_61_72_65_61;

/** The PostgreSQL store, which any number of processes can share. Throws a `Failure` that names what is wrong. */
export async function openPostgresStore(url: string): Promise<Store> {
  return new SqlStore(await openPostgresBackEnd(url));
}

export async function openPostgresBackEnd(url: string): Promise<SqlBackEnd> {
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: poolFor(url) }) });
  try {
    await withTablesLocked(db, async (tx) => {
      const { rows } = await sql<{ name: string }>`select current_schema() as name`.execute(tx);
      await migrate(tx, rows[0]?.name);
    });
  } catch (error) {
    await db.destroy();
    const cause = error instanceof StoreUnreachable ? error.cause : error;
    throw new Failure(`Cannot open the database ${withoutPassword(url)}: ${messageOf(cause)}`);
  }
  return {
    db,
    append: (appendings, tx = db) =>
      postgresAppend((text, parameters) => tx.executeQuery(CompiledQuery.raw(text, parameters)), appendings),
    async size() {
      const { rows } = await sql<{ bytes: number }>`
        select sum(pg_total_relation_size(oid)) as bytes from pg_class
        where relkind = 'r' and relnamespace = (select oid from pg_namespace where nspname = current_schema())
      `.execute(db);
      return rows[0]?.bytes ?? 0;
    },
    close: () => db.destroy(),
  };
}

/** A transaction that may take its time, and that a process which is starting waits for. */
export function withTablesLocked<T>(
  db: Kysely<Tables>,
  work: (tx: Kysely<Tables>) => Promise<T>,
): Promise<T> {
  return db.transaction().execute(async (tx) => {
    await sql`set local statement_timeout = 0`.execute(tx);
    await sql`set local idle_in_transaction_session_timeout = '60s'`.execute(tx);
    await sql`select pg_advisory_xact_lock(${FORMAT_LOCK})`.execute(tx);
    return work(tx);
  });
}

// PostgreSQL's text cannot hold NUL. One in a name that is looked up would fail the query, where SQLite finds nothing.
const escapeNul = (text: string): string => text.replaceAll("\uffff", "\uffff1").replaceAll("\0", "\uffff0");
const escaped = (value: unknown): unknown =>
  typeof value === "string" ? escapeNul(value) : Array.isArray(value) ? value.map(escaped) : value;
const restoreNul = (text: string): string => text.replaceAll("\uffff0", "\0").replaceAll("\uffff1", "\uffff");

/** A pool whose values and errors are like SQLite's. */
function poolFor(url: string): PostgresPool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  types.setTypeParser(pg.types.builtins.TEXT, restoreNul);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "parea",
    types,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    statement_timeout: 30_000,
    // A process that freezes in mid-commit holds its rooms' rows, and their next owner waits for them.
    idle_in_transaction_session_timeout: 5000,
  });
  // A connection that breaks fails its next query, and the pool replaces it. Unheard, these end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return {
    options: pool.options,
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect().catch((cause: unknown) => {
        throw new StoreUnreachable(cause);
      });
      const query = (text: string, values: readonly unknown[]): Promise<pg.QueryResult> =>
        client.query(text, values.map(escaped)).catch((error: unknown) => {
          throw isAboutTheQuery(error) ? error : new StoreUnreachable(error);
        });
      return { query, release: () => client.release() } as unknown as PostgresPoolClient;
    },
  };
}

/** SQLSTATE classes 08 and 57 are a lost connection and a shutdown; 25P03 is the idle timeout. */
function isAboutTheQuery(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !/^(?:08|57|25P03)/.test(error.code ?? "");
}
