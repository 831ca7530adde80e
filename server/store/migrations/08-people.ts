import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addPeopleAndClocks({ schema }: Kysely<Tables>): Promise<void> {
  await schema.alterTable("played").addColumn("person", "text").execute();
  await schema.alterTable("held_seats").addColumn("session", "text").execute();
  await schema.alterTable("tickets").addColumn("account", "text").execute();
  await schema
    .createTable("clocks")
    .addColumn("match_id", "text", (column) => column.notNull().primaryKey())
    .addColumn("time", "double precision", (column) => column.notNull())
    .execute();
}
