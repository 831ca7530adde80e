import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addPlaces(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable("places")
    .addColumn("walker", "text", (c) => c.notNull().primaryKey())
    .addColumn("scene", "text", (c) => c.notNull())
    .addColumn("x", "double precision", (c) => c.notNull())
    .addColumn("y", "double precision", (c) => c.notNull())
    .addColumn("at", "double precision", (c) => c.notNull())
    .execute();
}
