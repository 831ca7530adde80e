import type { Kysely } from "kysely";
import { Failure } from "../failure.ts";
import type { Tables } from "./tables.ts";

type Migration = (db: Kysely<Tables>) => Promise<void>;

/** Format n is what the first n of these make. Add to the end, never edit, and keep a fixture of each. */
const MIGRATIONS: Migration[] = [
  async (db) => {
    await db.schema
      .createTable("rooms")
      .addColumn("code", "text", (c) => c.notNull().primaryKey())
      .addColumn("epoch", "integer", (c) => c.notNull())
      .addColumn("match_id", "text", (c) => c.notNull())
      .addColumn("record", "text", (c) => c.notNull())
      .execute();
    await db.schema
      .createTable("matches")
      .addColumn("id", "text", (c) => c.notNull().primaryKey())
      .addColumn("code", "text", (c) => c.notNull())
      .addColumn("game", "text", (c) => c.notNull())
      .addColumn("config", "text", (c) => c.notNull())
      .addColumn("secret", "text", (c) => c.notNull())
      .addColumn("nonces", "text", (c) => c.notNull())
      .addColumn("players", "text", (c) => c.notNull())
      .addColumn("phase", "text", (c) => c.notNull())
      .addColumn("outcome", "text")
      .addColumn("created_at", "double precision", (c) => c.notNull())
      .addColumn("started_at", "double precision")
      .addColumn("finished_at", "double precision")
      .execute();
    await db.schema
      .createTable("journal")
      .addColumn("match_id", "text", (c) => c.notNull())
      .addColumn("seq", "integer", (c) => c.notNull())
      .addColumn("version", "integer", (c) => c.notNull())
      .addColumn("time", "double precision", (c) => c.notNull())
      .addColumn("seat", "integer")
      .addColumn("action_id", "text")
      .addColumn("input", "text", (c) => c.notNull())
      .addColumn("events", "text", (c) => c.notNull())
      .addPrimaryKeyConstraint("journal_key", ["match_id", "seq"])
      .execute();
    await db.schema
      .createTable("chat")
      .addColumn("code", "text", (c) => c.notNull())
      .addColumn("n", "integer", (c) => c.notNull())
      .addColumn("seat", "integer", (c) => c.notNull())
      .addColumn("name", "text", (c) => c.notNull())
      .addColumn("text", "text", (c) => c.notNull())
      .addPrimaryKeyConstraint("chat_key", ["code", "n"])
      .execute();
  },
  async (db) => {
    await db.schema
      .createTable("places")
      .addColumn("walker", "text", (c) => c.notNull().primaryKey())
      .addColumn("scene", "text", (c) => c.notNull())
      .addColumn("x", "double precision", (c) => c.notNull())
      .addColumn("y", "double precision", (c) => c.notNull())
      .addColumn("at", "double precision", (c) => c.notNull())
      .execute();
  },
];

/** Reads the database's format and writes nothing. Refuses one from a newer release. */
export async function checkFormat(db: Kysely<Tables>): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some((table) => table.name === "parea_format")) return 0;
  const { version } = await db.selectFrom("parea_format").select("version").executeTakeFirstOrThrow();
  if (version > MIGRATIONS.length) {
    throw new Failure(
      `The database has format ${version}, and this Parea reads up to ${MIGRATIONS.length}. ` +
        "It was left as it is; use a newer Parea.",
    );
  }
  return version;
}

/** Brings the database to the newest format, wholly or not at all. */
export async function migrate(db: Kysely<Tables>): Promise<void> {
  await db.transaction().execute(async (tx) => {
    const version = await checkFormat(tx);
    if (version === MIGRATIONS.length) return;
    if (version === 0) {
      await tx.schema
        .createTable("parea_format")
        .addColumn("version", "integer", (c) => c.notNull())
        .execute();
      await tx.insertInto("parea_format").values({ version }).execute();
    }
    for (const migration of MIGRATIONS.slice(version)) await migration(tx);
    await tx.updateTable("parea_format").set({ version: MIGRATIONS.length }).execute();
  });
}
