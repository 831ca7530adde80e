import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Tables } from "../tables.ts";

const given = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Matches that were ruled on before are not rated, so everybody begins as a newcomer. */
export async function addRatings({ schema }: Kysely<Tables>): Promise<void> {
  const statements = [
    schema
      .createTable("ratings")
      .addColumn("person", "text", given)
      .addColumn("game", "text", given)
      .addColumn("n", "integer", given)
      .addColumn("match_id", "text", given)
      .addColumn("seat", "integer", given)
      .addColumn("at", "double precision", given)
      .addColumn("mu", "double precision", given)
      .addColumn("sigma", "double precision", given)
      .addColumn("rating", "integer", given)
      .addColumn("change", "integer", given)
      .addPrimaryKeyConstraint("ratings_key", ["person", "game", "n"]),
    schema.createIndex("ratings_of_match").unique().on("ratings").columns(["match_id", "seat"]),
    schema.alterTable("tickets").addColumn("rating", "integer"),
    schema.createIndex("tickets_in_order").on("tickets").columns(["game", "joined_at"]),
    schema.createIndex("played_by_person").on("played").column("person"),
    schema.createIndex("scores_by_time").on("scores").columns(["game", "board", "at", "entrant", "cost"]),
  ];
  for (const statement of statements) await statement.execute();
}
