import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

/** Rooms' records can hold a fence from this format on, which an older release would not heed. */
export async function addTransfers(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .alterTable("matches")
    .addColumn("moved", "integer", (c) => c.notNull().defaultTo(0))
    .execute();
  await db.schema
    .createTable("arrivals")
    .addColumn("code", "text", (c) => c.notNull().primaryKey())
    .addColumn("sender", "text", (c) => c.notNull())
    .addColumn("key", "text", (c) => c.notNull())
    .addColumn("claim", "text", (c) => c.notNull())
    .addColumn("attempt", "text", (c) => c.notNull())
    .addColumn("stage", "text", (c) => c.notNull())
    .execute();
}
