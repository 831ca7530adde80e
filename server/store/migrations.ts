import type { Kysely } from "kysely";
import { Failure } from "../base/failure.ts";
import { MIGRATIONS } from "./migrations/list.ts";
import type { Tables } from "./tables.ts";

/** Reads the database's format and writes nothing. Refuses one from a newer release. */
export async function checkFormat(db: Kysely<Tables>, schema?: string): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some((table) => table.name === "parea_format" && table.schema === schema)) return 0;
  const { version } = await db.selectFrom("parea_format").select("version").executeTakeFirstOrThrow();
  if (version > MIGRATIONS.length) {
    throw new Failure(
      `The database has format ${version}, and this Parea reads up to ${MIGRATIONS.length}. ` +
        "It was left as it is; use a newer Parea.",
    );
  }
  return version;
}

/** Brings the database to the newest format. Call it in a transaction that nobody else can run meanwhile. */
export async function migrate(tx: Kysely<Tables>, schema?: string): Promise<void> {
  const version = await checkFormat(tx, schema);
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
}
