import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addRoomUse(db: Kysely<Tables>): Promise<void> {
  await db.schema.alterTable("rooms").addColumn("used_at", "double precision").execute();
  await db.schema.createIndex("matches_of_room").on("matches").column("code").execute();
  await db.schema.createIndex("matches_by_age").on("matches").column("created_at").execute();
}
