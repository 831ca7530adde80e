import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Tables } from "../tables.ts";

const given = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();

export async function addAccounts({ schema }: Kysely<Tables>): Promise<void> {
  const statements = [
    schema
      .createTable("accounts")
      .addColumn("id", "text", key)
      .addColumn("name", "text", given)
      .addColumn("name_key", "text", (column) => column.notNull().unique())
      .addColumn("password", "text", given)
      .addColumn("created_at", "double precision", given),
    schema
      .createTable("sessions")
      .addColumn("token_hash", "text", key)
      .addColumn("account", "text", given)
      .addColumn("used_at", "double precision", given),
    schema.createIndex("sessions_of_account").on("sessions").column("account"),
    schema
      .createTable("held_seats")
      .addColumn("token_hash", "text", key)
      .addColumn("account", "text", given)
      .addColumn("code", "text", given)
      .addColumn("mark", "text")
      .addColumn("at", "double precision", given),
    schema.createIndex("held_seats_of_account").on("held_seats").columns(["account", "code"]),
    schema
      .createTable("guesses")
      .addColumn("key", "text", key)
      .addColumn("full_at", "double precision", given),
    schema.createIndex("guesses_by_time").on("guesses").column("full_at"),
    schema
      .createTable("played")
      .addColumn("match_id", "text", given)
      .addColumn("seat", "integer", given)
      .addColumn("name", "text", given)
      .addColumn("token_hash", "text")
      .addPrimaryKeyConstraint("played_key", ["match_id", "seat"]),
    schema.createIndex("played_with_token").on("played").column("token_hash"),
    schema
      .createTable("results")
      .addColumn("match_id", "text", key)
      .addColumn("standing", "text", given)
      .addColumn("finished_at", "double precision", given)
      .addColumn("due_at", "double precision", given)
      .addColumn("tries", "integer", given),
    schema.createIndex("results_by_standing").on("results").columns(["standing", "finished_at"]),
    schema
      .createTable("scores")
      .addColumn("match_id", "text", given)
      .addColumn("n", "integer", given)
      .addColumn("game", "text", given)
      .addColumn("board", "text", given)
      .addColumn("measure", "text", given)
      .addColumn("cost", "double precision", given)
      .addColumn("at", "double precision", given)
      .addColumn("seats", "text", given)
      .addColumn("entrant", "text", given)
      .addPrimaryKeyConstraint("scores_key", ["match_id", "n"]),
    schema.createIndex("scores_in_order").on("scores").columns(["game", "board", "cost", "at", "measure"]),
    schema.createIndex("scores_of_entrant").on("scores").columns(["game", "board", "entrant", "cost", "at"]),
    schema.createTable("queues").addColumn("game", "text", key).addColumn("at", "double precision", given),
    schema
      .createTable("tickets")
      .addColumn("token_hash", "text", key)
      .addColumn("game", "text", given)
      .addColumn("name", "text", given)
      .addColumn("address", "text", given)
      .addColumn("guest", "text")
      .addColumn("joined_at", "double precision", given)
      .addColumn("seen_at", "double precision", given)
      .addColumn("taken_at", "double precision")
      .addColumn("code", "text"),
  ];
  for (const statement of statements) await statement.execute();
}
