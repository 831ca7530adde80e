import type { Kysely } from "kysely";
import { Failure } from "../failure.ts";
import { MIGRATIONS } from "./migrations/list.ts";
import type { Tables } from "./tables.ts";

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
