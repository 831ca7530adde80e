import { openPostgresStore } from "../store/postgres.ts";
import { openSqliteStore } from "../store/sqlite.ts";
import { test as base } from "./fixtures.ts";
import { needs, Postgres } from "./programs.ts";
import { withQueries } from "./queries.ts";
import { Scratch } from "./scratch.ts";

/** Adds `postgres()`, which gives the worker's one PostgreSQL, and `database()`, the URL of an empty place in it. */
export const test = base.extend({
  workerPostgres: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const scratch = new Scratch();
      let started;
      await use(() => (started ??= new Postgres(scratch).start()));
      await scratch.clear();
    },
    { scope: "worker" },
  ],
  async postgres({ workerPostgres, skip }, use) {
    await use(() => {
      needs(skip, "postgres", "initdb");
      return workerPostgres();
    });
  },
  async database({ postgres }, use) {
    await use(async () => (await postgres()).database());
  },
  /** `await backEnd(name)` gives a function that opens one and the same new database. The test's end closes it. */
  async backEnd({ scratch, database }, use) {
    await use(async (name) => {
      const [open, place] =
        name === "SQLite" ? [openSqliteStore, scratch.folder()] : [openPostgresStore, await database()];
      return async () => {
        const store = withQueries(await open(place));
        scratch.defer(() => store.close().catch(() => {}));
        return store;
      };
    });
  },
});

export const BACK_ENDS = ["SQLite", "PostgreSQL"];
