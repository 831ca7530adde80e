import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Postgres } from "../borrowed.ts";

/** Linux counts in hundredths of a second. */
const MICROSECONDS_A_TICK = 10_000;

export interface PostgresWork {
  /** Of all its processes, in user and kernel mode. */
  cpuMicroseconds: number;
  /** Transactions that wrote something. */
  commits: number;
}

/** What the PostgreSQL server itself did while the work ran. */
export async function withPostgresWork<T>(
  postgres: Postgres,
  work: () => Promise<T>,
): Promise<[T, PostgresWork]> {
  const before = await read(postgres);
  const result = await work();
  const { cpuMicroseconds, commits } = await read(postgres);
  return [
    result,
    { cpuMicroseconds: cpuMicroseconds - before.cpuMicroseconds, commits: commits - before.commits },
  ];
}

async function read(postgres: Postgres): Promise<PostgresWork> {
  const rows = await postgres.query(
    "select pid, pg_snapshot_xmax(pg_current_snapshot()) as commits from pg_stat_activity where pid <> pg_backend_pid()",
  );
  const postmaster = Number.parseInt(readFileSync(join(postgres.folder, "data/postmaster.pid"), "utf8"));
  const ticks = await Promise.all([postmaster, ...rows.map(({ pid }) => Number(pid))].map(ticksOf));
  return {
    cpuMicroseconds: ticks.reduce((sum, each) => sum + each) * MICROSECONDS_A_TICK,
    commits: Number(rows[0]?.commits),
  };
}

/** Fields 14 to 17 of proc_pid_stat(5). A process that has ended is counted in its parent's. */
async function ticksOf(pid: number): Promise<number> {
  const stat = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => "");
  const fromThird = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fromThird.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
}
