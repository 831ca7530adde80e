// Each long match's latest checkpoint. The store does not look into it.
import type { Db } from "./tables.ts";

export async function readCheckpoint(db: Db, match: string): Promise<Uint8Array | null> {
  const row = await db
    .selectFrom("checkpoints")
    .select("data")
    .where("match_id", "=", match)
    .executeTakeFirst();
  return row?.data ?? null;
}

export function putCheckpoint(db: Db, match: string, seq: number, data: Uint8Array): Promise<void> {
  return db.transaction().execute(async (tx) => {
    // It may have been deleted since its entries were stored.
    if (!(await tx.selectFrom("matches").select("id").where("id", "=", match).executeTakeFirst())) return;
    await tx
      .insertInto("checkpoints")
      .values({ match_id: match, seq, data })
      .onConflict((conflict) =>
        conflict.column("match_id").doUpdateSet((eb) => ({
          seq: eb.ref("excluded.seq"),
          data: eb.ref("excluded.data"),
        })),
      )
      .execute();
  });
}
