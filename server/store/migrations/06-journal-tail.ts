import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addJournalTail(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable("journal_tail")
    .addColumn("at", "integer", (c) => c.notNull().primaryKey())
    .addColumn("entries", "text", (c) => c.notNull())
    .execute();
}
