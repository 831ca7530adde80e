import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addSavesAndEndings({ schema }: Kysely<Tables>): Promise<void> {
  await schema.alterTable("chat").addColumn("hearing", "text").execute();
  await schema.alterTable("played").addColumn("user_id", "text").execute();
  await schema.createIndex("played_by_user").on("played").column("user_id").execute();
  await schema
    .createTable("saves")
    .addColumn("person", "text", (column) => column.notNull())
    .addColumn("game", "text", (column) => column.notNull())
    .addColumn("revision", "integer", (column) => column.notNull())
    .addColumn("data", "text")
    .addPrimaryKeyConstraint("saves_key", ["person", "game"])
    .execute();
  await schema
    .createTable("endings")
    .addColumn("match_id", "text", (column) => column.notNull().primaryKey())
    .addColumn("due_at", "double precision", (column) => column.notNull())
    .addColumn("tries", "integer", (column) => column.notNull())
    .execute();
}
