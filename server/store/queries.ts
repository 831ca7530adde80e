import type { Db } from "./tables.ts";

type Query = (db: Db, ...args: never[]) => Promise<unknown>;

/** A feature's queries. They run beside the database, which for SQLite is another thread, so they take and give plain data. */
export interface QuerySet<Queries = Record<string, Query>> {
  /** The module whose default export this is. */
  url: string;
  queries: Queries;
  /** The names of those that only read and can take long. SQLite runs them on a thread that stores no moves. */
  longReads: string[];
}

/** A set's queries as a store offers them: without the database in front. */
export type Bound<Set extends QuerySet> = {
  [Name in keyof Set["queries"]]: Set["queries"][Name] extends (db: Db, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

export function defineQueries<Queries extends Record<string, Query>>(
  url: string,
  queries: Queries,
  longReads: (keyof Queries & string)[] = [],
): QuerySet<Queries> {
  return { url, queries, longReads };
}

export function bindQueries<Set extends QuerySet>(
  set: Set,
  bind: (query: Query, name: string) => unknown,
): Bound<Set> {
  return Object.fromEntries(
    Object.entries(set.queries).map(([name, query]) => [name, bind(query, name)]),
  ) as Bound<Set>;
}
