import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Tables } from "../tables.ts";

const given = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function addCheckpoints({ schema }: Kysely<Tables>): Promise<void> {
  await schema
    .createTable("checkpoints")
    .addColumn("match_id", "text", (column) => column.primaryKey())
    .addColumn("seq", "integer", given)
    .addColumn("data", "bytea", given)
    .execute();
}
