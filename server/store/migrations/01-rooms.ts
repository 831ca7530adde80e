import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addRooms(db: Kysely<Tables>): Promise<void> {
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
}
