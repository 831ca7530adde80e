import { type Kysely, sql } from "kysely";
import type { Tables } from "../tables.ts";

/** It packs nothing itself. Each match that is here already is due, and is packed while the server runs. */
export async function addJournalPages({ schema }: Kysely<Tables>): Promise<void> {
  await schema.alterTable("journal").addColumn("page", "bytea").execute();
  await schema
    .alterTable("matches")
    .addColumn("pack_at", "double precision", (column) => column.defaultTo(0))
    .execute();
  await schema
    .createIndex("matches_to_pack")
    .on("matches")
    .column("pack_at")
    .where(sql.ref("pack_at"), "is not", null)
    .where(sql.ref("finished_at"), "is not", null)
    .execute();
}
