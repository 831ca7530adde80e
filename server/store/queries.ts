import type { Db } from "./tables.ts";

/** A feature's queries. They run beside the database, which for SQLite is another thread, so they take and give plain data. */
export interface QuerySet<Queries> {
  /** The module whose default export this is. */
  url: string;
  on(db: Db): Queries;
}

export function defineQueries<Queries>(url: string, on: (db: Db) => Queries): QuerySet<Queries> {
  return { url, on };
}
