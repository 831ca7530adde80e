import type { Kysely } from "kysely";
import type { Tables } from "../tables.ts";

export async function addOrigins({ schema }: Kysely<Tables>): Promise<void> {
  await schema.alterTable("matches").addColumn("origin", "text").execute();
}
