import { type Kysely, sql } from "kysely";
import type { Tables } from "../tables.ts";

/**
 * Each row of the tail is a commit: a JSON list of the journal's rows, as lists. They are acknowledged moves,
 * and some have been filed already. Only SQLite ever wrote any.
 */
export async function fileJournalTail(db: Kysely<Tables>): Promise<void> {
  const tail = await sql<{ entries: string }>`select entries from journal_tail order by at`.execute(db);
  for (const row of tail.rows.flatMap(({ entries }) => JSON.parse(entries) as unknown[][])) {
    await sql`
      insert into journal (match_id, seq, version, time, seat, action_id, input, events)
      values (${sql.join(row)}) on conflict (match_id, seq) do nothing
    `.execute(db);
  }
  await db.schema.dropTable("journal_tail").execute();
}
