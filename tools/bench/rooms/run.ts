import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withScratch } from "../borrowed.ts";
import { machine, printTable, quantile, spread } from "../table.ts";
import { latencyChart } from "./chart.ts";
import { type Contender, CONTENDERS } from "./contenders.ts";
import { canPin, keepOffServersCore } from "../server-process.ts";
import type { Load, Period, Room } from "./load.ts";

const ROOMS = 250;
const WARM_UP_ROOMS = 50;
/** Of Parea and Colyseus at its best, in turns. The others, which are there for scale, get one. */
const RUNS = Number(process.env.RUNS ?? 5);
/** As the load rises, so does the number of rooms: each plays at this pace, two moves a second for each player. */
const MOVES_A_SECOND_A_ROOM = 8;
/** Tried for two seconds each, for the chart and to find where to begin the long periods. */
const RATES = [250, 500, 1000, 2000, 4000, 6000, 8000, 10_000, 12_000, 14_000, 16_000, 20_000, 24_000];
const HELD_SECONDS = 30;
const LONGEST_P99_MS = 100;
const RESULTS = join(import.meta.dirname, "../results");

const MEASURES = {
  capacity: "Moves a second for 30 s, p99 under 100 ms",
  briefly: "The same for 2 s",
  cpu: "CPU a move (µs)",
  median: "To another player, median (ms)",
  p99: "To another player, p99 (ms)",
  moveBytes: "Bytes a move, to all four",
  joinBytes: "Bytes to join, on the socket",
  allJoinBytes: "Bytes to join, with the HTTP replies",
  heap: "Heap a room (KB)",
};

type Measure = keyof typeof MEASURES;
type Run = Record<Measure, number>;

/** A fresh server, with the rooms that warmed it up. `null` if what it needs is not on this machine. */
function withServer<T>(
  contender: Contender,
  use: (load: Load, rooms: Room[]) => Promise<T>,
): Promise<T | null> {
  return withScratch(async (scratch) => {
    keepOffServersCore(scratch);
    const load = await contender.start(scratch);
    if (!load) return null;
    const rooms = await load.fill(WARM_UP_ROOMS);
    await load.play(rooms, contender.rate * 2, 8);
    return use(load, rooms);
  });
}

/** Adds to `rooms` as many as the rate needs. */
async function playAt(load: Load, rooms: Room[], rate: number, seconds: number): Promise<Period> {
  const wanted = Math.ceil(rate / MOVES_A_SECOND_A_ROOM);
  if (wanted > rooms.length) rooms.push(...(await load.fill(wanted - rooms.length)));
  await load.settle(rooms.slice(0, wanted), rate);
  return load.play(rooms.slice(0, wanted), rate, seconds);
}

const holds = (period: Period): boolean => period.p99 < LONGEST_P99_MS;

/** Short periods, far past what the server holds. It leaves rooms behind, so nothing else is measured on that server. */
function climb(contender: Contender): Promise<Period[] | null> {
  return withServer(contender, async (load, rooms) => {
    const ladder: Period[] = [];
    for (const rate of RATES.filter((each) => each >= contender.rate)) {
      const period = await playAt(load, rooms, rate, 2);
      ladder.push(period);
      if (period.p99 > 3 * LONGEST_P99_MS) break;
    }
    return ladder;
  });
}

/** Goes in tenths of the most that was held briefly: up from seven until one fails, or down until one holds. */
async function capacityOf(load: Load, rooms: Room[], briefly: number): Promise<number> {
  const step = briefly / 10;
  const isHeld = async (rate: number): Promise<boolean> =>
    holds(await playAt(load, rooms, rate, HELD_SECONDS));
  let rate = 7 * step;
  if (await isHeld(rate)) while (await isHeld(rate + step)) rate += step;
  else
    do rate -= step;
    while (rate > 0 && !(await isHeld(rate)));
  return rate;
}

function measure(contender: Contender, ladder: Period[]): Promise<Run | null> {
  return withServer(contender, async (load, rooms) => {
    const empty = await load.read("heap");
    const measured = await load.fill(ROOMS);
    await load.settle(measured, contender.rate);
    const { cpu, median, p99, moveBytes } = await load.play(measured, contender.rate, 6);
    const heap = ((await load.read("heap")).heapBytes - empty.heapBytes) / ROOMS / 1024;
    const last = measured.flatMap(({ clients }) => clients.slice(-1));
    const joinBytes = quantile(
      last.map((client) => client.bytesToJoin),
      0.5,
    );
    const allJoinBytes = quantile(
      last.map((client) => client.bytesToJoin + client.replyBytes),
      0.5,
    );

    rooms.unshift(...measured);
    const briefly = ladder.findLast(holds)?.rate ?? contender.rate;
    return {
      capacity: await capacityOf(load, rooms, briefly),
      briefly,
      cpu,
      median,
      p99,
      moveBytes,
      joinBytes,
      allJoinBytes,
      heap,
    };
  });
}

export async function benchRooms(): Promise<void> {
  console.log(
    `\nRooms of 4 on 24×24; the median of up to ${RUNS} runs, and their range. ${canPin ? "Each server has one core." : "Servers are NOT held to one core: that needs taskset and two cores."}`,
  );
  const ladders = new Map<Contender, Period[]>();
  for (const contender of Object.values<Contender>(CONTENDERS)) {
    const ladder = await climb(contender);
    if (ladder) ladders.set(contender, ladder);
    else console.error(`${contender.title} is not installed.`);
  }
  const runs = new Map<Contender, Run[]>();
  for (let round = 1; round <= RUNS; round++) {
    for (const [contender, ladder] of ladders) {
      if (round > 1 && contender !== CONTENDERS.parea && contender !== CONTENDERS.best) continue;
      const run = await measure(contender, ladder);
      if (!run) continue;
      console.error(
        `Run ${round}, ${contender.title}: ${run.capacity} moves a second, ${run.cpu.toFixed(0)} µs a move`,
      );
      runs.set(contender, [...(runs.get(contender) ?? []), run]);
    }
  }

  const valuesOf = (contender: Contender, name: Measure): number[] =>
    runs.get(contender)?.map((run) => run[name]) ?? [];
  printTable([
    ["", ...[...runs.keys()].map(({ title }) => title)],
    ...Object.entries(MEASURES).map(([name, title]) => [
      title,
      ...[...runs.keys()].map((contender) => spread(valuesOf(contender, name as Measure))),
    ]),
  ]);
  const { parea, bare, best, boardgame } = CONTENDERS;
  const comparisons = [
    ["capacity", best],
    ["briefly", best],
    ["capacity", boardgame],
    ["cpu", bare],
    ["median", best],
    ["heap", best],
    ["joinBytes", best],
    ["allJoinBytes", best],
  ] as const;
  printTable([
    ["Parea's", "Against", "Ratio"],
    ...comparisons.map(([name, other]) => {
      const ratio = quantile(valuesOf(parea, name), 0.5) / quantile(valuesOf(other, name), 0.5);
      return [
        MEASURES[name],
        other.title,
        ratio < 0.5 ? `1/${(1 / ratio).toFixed(1)}` : `${ratio.toFixed(2)}×`,
      ];
    }),
  ]);

  const results = [...ladders].map(([contender, periods]) => ({
    title: contender.title,
    rate: contender.rate,
    periods,
    runs: runs.get(contender),
  }));
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toPrecision(5)) : value;
  mkdirSync(RESULTS, { recursive: true });
  writeFileSync(
    join(RESULTS, "rooms.json"),
    `${JSON.stringify({ machine: machine(), pinned: canPin, results }, rounded)}\n`,
  );
  writeFileSync(join(RESULTS, "latency.svg"), latencyChart(results));
  console.log("The runs are in tools/bench/results/rooms.json, and their chart in latency.svg beside it.");
}
