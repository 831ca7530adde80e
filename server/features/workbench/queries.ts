import { countEntries } from "../../store/journal.ts";
import { defineQueries } from "../../store/queries.ts";
import { wholeRoom } from "../../store/rows.ts";
import type { WholeRoom } from "../../store/store.ts";
import type { Db } from "../../store/tables.ts";

/** It loads no match, since the rules may be unable to. */
async function readRoom(db: Db, code: string): Promise<(WholeRoom & { entries: number }) | null> {
  const row = await db.selectFrom("rooms").selectAll().where("code", "=", code).executeTakeFirst();
  return row ? { ...(await wholeRoom(db, row)), entries: await countEntries(db, row.match_id) } : null;
}

export default defineQueries(import.meta.url, { readRoom });
