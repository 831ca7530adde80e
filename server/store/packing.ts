// Which finished matches have yet to be packed, and the background work that packs them.
import type { Logger } from "pino";
import { type Clock, repeat } from "../base/clock.ts";
import type { Store } from "./store.ts";
import type { Db } from "./tables.ts";

export const LOOK_EVERY_MS = 10_000;
/** By then the referee and the players have read the match. */
export const PACK_AFTER_MS = 60_000;
/** A match that was taken this long ago and is not done is taken again, by any process. */
export const LEASE_MS = 300_000;
/** The rest after each step, as a multiple of the time that it took. So a busy host packs more slowly. */
const REST = 3;

/** The lease only saves work. Two processes that pack one match at once do it no harm. */
export async function takeToPack(db: Db, now: number): Promise<string | null> {
  for (;;) {
    const due = await db
      .selectFrom("matches")
      .select("id")
      .where("pack_at", "<=", now)
      .where("finished_at", "<=", now - PACK_AFTER_MS)
      .where("phase", "=", "finished")
      .orderBy("pack_at")
      .limit(1)
      .executeTakeFirst();
    if (!due) return null;
    const taken = await db
      .updateTable("matches")
      .set({ pack_at: now + LEASE_MS })
      .where("id", "=", due.id)
      .where("pack_at", "<=", now)
      .returning("id")
      .executeTakeFirst();
    if (taken) return taken.id;
  }
}

export async function notePacked(db: Db, match: string): Promise<void> {
  await db.deleteFrom("checkpoints").where("match_id", "=", match).execute();
  await db.updateTable("matches").set({ pack_at: null }).where("id", "=", match).execute();
}

/** Packs finished matches until the function that it returns is called, which waits for the page in hand. */
export function startPacking(store: Store, clock: Clock, log: Logger): () => Promise<void> {
  let isFailing = false;
  return repeat(clock, LOOK_EVERY_MS, async (stop) => {
    let match: string | null = null;
    try {
      while (!stop.aborted) {
        const began = clock.now();
        match ??= await store.takeToPack(clock.wall());
        if (match === null) break;
        if (!(await store.packPage(match))) match = null;
        await rest(clock, (clock.now() - began) * REST, stop);
      }
      isFailing = false;
    } catch (error) {
      if (!stop.aborted && !isFailing)
        log.warn({ err: error, match }, "a finished match cannot be packed for now");
      isFailing = true;
    }
  });
}

function rest(clock: Clock, ms: number, stop: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (stop.aborted) return resolve();
    const cancel = clock.after(ms, end);
    function end(): void {
      cancel();
      stop.removeEventListener("abort", end);
      resolve();
    }
    stop.addEventListener("abort", end);
  });
}
