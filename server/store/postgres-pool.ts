// Connections to PostgreSQL whose values and errors are like SQLite's, and which are replaced when they fail.
import { Socket } from "node:net";
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  type PostgresPool,
  type PostgresPoolClient,
} from "kysely";
import pg from "pg";
import { StoreUnreachable } from "./store.ts";
import type { Db } from "./tables.ts";

export interface PoolSize {
  connections: number;
  /** A query with no answer by then counts as a connection that has gone silent. 0 waits for ever. */
  timeoutMs: number;
}

/** A process that freezes in mid-commit holds its rooms' rows, and their next owner waits for them. */
const IDLE_IN_TRANSACTION_MS = 5000;
const READ_ONLY = "25006";

// PostgreSQL's text cannot hold NUL. One in a name that is looked up would fail the query, where SQLite finds nothing.
const escapeNul = (text: string): string => text.replaceAll("\uffff", "\uffff1").replaceAll("\0", "\uffff0");
const escaped = (value: unknown): unknown =>
  typeof value === "string" ? escapeNul(value) : Array.isArray(value) ? value.map(escaped) : value;
const restoreNul = (text: string): string => text.replaceAll("\uffff0", "\0").replaceAll("\uffff1", "\uffff");

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);
types.setTypeParser(pg.types.builtins.TEXT, restoreNul);

/** All of a process's connections to one database. What fails one, such as a failover, has most likely failed all. */
export class PostgresConnections {
  readonly #url: string;
  #sockets = new Set<Socket>();

  constructor(url: string) {
    // To psql, `sslmode=require` asks for encryption alone. Without this, pg would check the certificate too.
    const isLikePsql = /[?&]sslmode=(?:require|prefer)(?:&|$)/.test(url) && !/[?&]uselibpqcompat=/.test(url);
    this.#url = isLikePsql ? `${url}&uselibpqcompat=true` : url;
  }

  open(size: PoolSize): Db {
    const config = { pool: this.#poolOf(size) };
    // These are set for each transaction, since PgBouncer refuses them for a connection.
    const begin = CompiledQuery.raw(
      `begin; set local statement_timeout = ${size.timeoutMs}; set local idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS}`,
    );
    class Driver extends PostgresDriver {
      override async beginTransaction(connection: DatabaseConnection): Promise<void> {
        await connection.executeQuery(begin);
      }
    }
    class Dialect extends PostgresDialect {
      override createDriver(): Driver {
        return new Driver(config);
      }
    }
    return new Kysely({ dialect: new Dialect(config) });
  }

  /** The pools then make new ones. */
  cutAll(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets = new Set();
  }

  #poolOf({ connections, timeoutMs }: PoolSize): PostgresPool {
    const pool = new pg.Pool({
      connectionString: this.#url,
      application_name: "parea",
      types,
      max: connections,
      keepAlive: true,
      connectionTimeoutMillis: 10_000,
      query_timeout: timeoutMs,
      stream: () => this.#newSocket(),
    });
    // A connection that breaks fails its next query, and the pool replaces it. Unheard, these end the process.
    pool.on("error", () => {});
    pool.on("connect", (client) => client.on("error", () => {}));
    const connect = (): Promise<PostgresPoolClient> =>
      pool.connect().then(
        (client) => this.#lend(client),
        (cause: unknown) => Promise.reject(new StoreUnreachable(cause)),
      );
    return { options: pool.options, end: () => pool.end(), connect };
  }

  #newSocket(): Socket {
    const [socket, sockets] = [new Socket(), this.#sockets];
    sockets.add(socket);
    return socket.once("close", () => sockets.delete(socket));
  }

  #lend(client: pg.PoolClient): PostgresPoolClient {
    const peers = this.#sockets;
    let failure: StoreUnreachable | undefined;
    const fail = (error: unknown): never => {
      if (isAboutTheQuery(error)) throw error;
      const code = error instanceof pg.DatabaseError ? error.code : undefined;
      // One that was cut with its peers says nothing about those that have been made since.
      if ((code === undefined || code === READ_ONLY) && peers === this.#sockets) this.cutAll();
      throw (failure = new StoreUnreachable(error, code === READ_ONLY ? "is read-only" : undefined));
    };
    const query = (text: string, values: readonly unknown[]): Promise<pg.QueryResult> =>
      failure ? Promise.reject(failure) : client.query(text, values.map(escaped)).catch(fail);
    return { query, release: () => client.release(failure) } as unknown as PostgresPoolClient;
  }
}

/** SQLSTATE classes 08 and 57 are a lost connection and a shutdown; 25P03 is the idle timeout. */
function isAboutTheQuery(error: unknown): boolean {
  return (
    error instanceof pg.DatabaseError &&
    error.code !== READ_ONLY &&
    !/^(?:08|57|25P03)/.test(error.code ?? "")
  );
}
