// The rooms workload, shared out among the processes of one cluster.
import { availableParallelism } from "node:os";
import { borrowPrograms, withScratch } from "../borrowed.ts";
import { joinParea } from "../rooms/clients.ts";
import { Load, type Period } from "../rooms/load.ts";
import { printTable, spread } from "../table.ts";
import { withPostgresWork } from "./postgres-work.ts";
import type { Setting } from "./server.ts";

const ROOMS = 240;
const RATE = 2000;
const RUNS = 3;
const SECONDS = 2;
/** Each is about a quarter more than the last. */
const HIGHER_RATES = [3000, 4000, 5000, 6000, 8000, 10_000, 12_000, 15_000, 19_000, 24_000];
const MOST_P99_MS = 100;

type Figures = Record<string, number[]>;

const worst = (periods: Period[], of: "median" | "p99"): number =>
  Math.max(...periods.map((period) => period[of]));

function measure(processes: number): Promise<Figures> {
  return withScratch(async (scratch) => {
    const { Postgres, Redis } = await borrowPrograms();
    const [postgres, redis] = await Promise.all([new Postgres(scratch).start(), new Redis(scratch).start()]);
    const setting: Setting = { database: postgres.url, redis: redis.url, cores: availableParallelism() };
    const loads: Load[] = [];
    // All join first, since a newcomer would be handed rooms.
    while (loads.length < processes)
      loads.push(await Load.on(scratch, "../../cluster/server", JSON.stringify(setting), joinParea));
    const shares = await Promise.all(
      loads.map(async (load) => ({ load, rooms: await load.fill(Math.round(ROOMS / processes)) })),
    );
    const play = (rate: number): Promise<Period[]> =>
      Promise.all(shares.map(({ load, rooms }) => load.play(rooms, rate / processes, SECONDS)));
    await Promise.all(shares.map(({ load, rooms }) => load.settle(rooms, RATE / processes)));
    await play(RATE);

    const figures: Figures = {};
    const note = (title: string, value: number): unknown => (figures[title] ??= []).push(value);
    for (let run = 0; run < RUNS; run++) {
      const [periods, { cpuMicroseconds, commits }] = await withPostgresWork(postgres, () => play(RATE));
      note("Parea's CPU a move (µs)", periods.reduce((sum, { cpu }) => sum + cpu, 0) / processes);
      note("PostgreSQL's CPU a move (µs)", cpuMicroseconds / (RATE * SECONDS));
      note("Moves a commit", (RATE * SECONDS) / commits);
      note("To another player, median (ms)", worst(periods, "median"));
      note("To another player, p99 (ms)", worst(periods, "p99"));
    }
    let [held, failures] = [0, 0];
    for (const rate of [RATE, ...HIGHER_RATES]) {
      if (worst(await play(rate), "p99") < MOST_P99_MS) [held, failures] = [rate, 0];
      else if (++failures === 2) break;
    }
    note(`Moves a second, p99 under ${MOST_P99_MS} ms`, held);
    return figures;
  });
}

export async function benchProcesses(): Promise<void> {
  // The load and PostgreSQL need cores too, so more than one for each core shows only what sharing out costs.
  const counts = [1, 2, Math.max(4, availableParallelism())];
  const columns: Figures[] = [];
  for (const processes of counts) columns.push(await measure(processes));
  printTable([
    ["Processes", ...counts.map(String)],
    ...Object.keys(columns[0] ?? {}).map((title) => [
      title,
      ...columns.map((figures) => spread(figures[title] ?? [])),
    ]),
  ]);
}
