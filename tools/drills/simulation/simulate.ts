import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { messageOf } from "../../../server/base/failure.ts";
import { SqlStore } from "../../../server/store/sql-store.ts";
import { openSqliteBackEnd } from "../../../server/store/sqlite-back-end.ts";
import { Schedule } from "./schedule.ts";
import { Scheduler } from "./scheduler.ts";

const SCHEDULES_A_DATABASE = 1000;

export interface Simulated {
  /** How often each kind of move and fault came up. */
  counts: Map<string, number>;
  /** Of the last schedule that was run. */
  trace: string[];
  failure: { seed: number; message: string } | null;
}

/** Runs the schedules of `count` seeds from `first` on, and stops at one that fails. */
export async function simulate(
  first: number,
  count: number,
  onProgress?: (done: number) => void,
): Promise<Simulated> {
  const result: Simulated = { counts: new Map(), trace: [], failure: null };
  for (let done = 0; done < count && !result.failure; done += SCHEDULES_A_DATABASE) {
    onProgress?.(done);
    await onOneDatabase(first + done, Math.min(SCHEDULES_A_DATABASE, count - done), result);
  }
  return result;
}

async function onOneDatabase(first: number, count: number, result: Simulated): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "parea-simulation-"));
  const backEnd = await openSqliteBackEnd(folder);
  const store = new SqlStore(backEnd);
  try {
    // Crashes are simulated above the store, so nothing has to reach the disk.
    for (const setting of ["synchronous = off", "journal_mode = memory", "locking_mode = exclusive"])
      await sql.raw(`pragma ${setting}`).execute(backEnd.db);
    for (let seed = first; seed < first + count && !result.failure; seed++) {
      const scheduler = new Scheduler(seed);
      result.trace = scheduler.trace;
      await new Schedule(scheduler, store, result.counts).run().catch((error: unknown) => {
        result.failure = { seed, message: messageOf(error) };
      });
    }
  } finally {
    await store.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
