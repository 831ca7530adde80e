import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withScratch } from "../borrowed.ts";
import { machine, printTable, quantile, spread } from "../table.ts";
import { latencyChart } from "./chart.ts";
import { type Contender, CONTENDERS } from "./contenders.ts";
import { canPin, keepOffServersCore } from "../server-process.ts";
import type { Period } from "./load.ts";

const ROOMS = 250;
const WARM_UP_ROOMS = 50;
/** Of Parea and Colyseus at its best, in turns. The others, which are there for scale, get a third as many. */
const RUNS = Number(process.env.RUNS ?? 5);
/** As the load rises, so does the number of rooms: each plays at this pace, two moves a second for each player. */
const MOVES_A_SECOND_A_ROOM = 8;
/** Tried for two seconds each, to find where to begin the long periods. */
const RATES = [250, 500, 1000, 2000, 4000, 6000, 8000, 10_000, 12_000, 14_000, 16_000, 20_000, 24_000];
const HELD_SECONDS = 30;
/** How often the gap between a load that is held and one that is not is halved. */
const HALVINGS = 3;
const LONGEST_P99_MS = 100;
const RESULTS = join(import.meta.dirname, "../results");

const MEASURES = {
  capacity: "Moves a second for 30 s, p99 under 100 ms",
  cpu: "CPU a move (µs)",
  median: "To another player, median (ms)",
  p99: "To another player, p99 (ms)",
  moveBytes: "Bytes a move, to all four",
  joinBytes: "Bytes to join, on the socket",
  allJoinBytes: "Bytes to join, with the HTTP replies",
  heap: "Heap a room (KB)",
};

type Measure = keyof typeof MEASURES;
type Run = Record<Measure, number> & { ladder: Period[] };

/** The highest load that was seen to hold, by halving the range from half of one that plainly does not. */
async function capacityUnder(tooMuch: number, play: (rate: number) => Promise<Period>): Promise<number> {
  let [low, high, held] = [tooMuch / 2, tooMuch, 0];
  for (let i = 0; i < HALVINGS; i++) {
    const rate = Math.round((low + high) / 2);
    if ((await play(rate)).p99 < LONGEST_P99_MS) held = low = rate;
    else high = rate;
  }
  return held > 0 || low < (RATES[0] as number) ? held : capacityUnder(high, play);
}

function measure(contender: Contender): Promise<Run | null> {
  return withScratch(async (scratch) => {
    keepOffServersCore(scratch);
    const load = await contender.start(scratch);
    if (!load) return null;
    const rooms = await load.fill(WARM_UP_ROOMS);
    await load.play(rooms, contender.rate * 2, 8);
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
    const playAt = async (rate: number, seconds: number): Promise<Period> => {
      const wanted = Math.ceil(rate / MOVES_A_SECOND_A_ROOM);
      if (wanted > rooms.length) rooms.push(...(await load.fill(wanted - rooms.length)));
      await load.settle(rooms.slice(0, wanted), rate);
      return load.play(rooms.slice(0, wanted), rate, seconds);
    };
    const ladder: Period[] = [];
    for (const rate of RATES.filter((each) => each >= contender.rate)) {
      ladder.push(await playAt(rate, 2));
      if ((ladder.at(-1) as Period).p99 > 3 * LONGEST_P99_MS) break;
    }
    return {
      capacity: await capacityUnder((ladder.at(-1) as Period).rate, (rate) => playAt(rate, HELD_SECONDS)),
      cpu,
      median,
      p99,
      moveBytes,
      joinBytes,
      allJoinBytes,
      heap,
      ladder,
    };
  });
}

export async function benchRooms(): Promise<void> {
  console.log(
    `\nRooms of 4 on 24×24; the median of up to ${RUNS} runs, and their range. ${canPin ? "Each server has one core." : "Servers are NOT held to one core: that needs taskset and two cores."}`,
  );
  const runs = new Map<Contender, Run[]>();
  for (let round = 1; round <= RUNS; round++) {
    for (const contender of Object.values<Contender>(CONTENDERS)) {
      if (round % 3 !== 1 && contender !== CONTENDERS.parea && contender !== CONTENDERS.best) continue;
      const run = await measure(contender);
      console.error(
        `Run ${round}, ${contender.title}: ${run ? `${run.capacity} moves a second, ${run.cpu.toFixed(0)} µs a move` : "not installed"}`,
      );
      if (run) runs.set(contender, [...(runs.get(contender) ?? []), run]);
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

  const results = [...runs].map(([{ title, rate }, all]) => ({ title, rate, runs: all }));
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toPrecision(5)) : value;
  mkdirSync(RESULTS, { recursive: true });
  writeFileSync(
    join(RESULTS, "rooms.json"),
    `${JSON.stringify({ machine: machine(), pinned: canPin, results }, rounded)}\n`,
  );
  writeFileSync(
    join(RESULTS, "latency.svg"),
    latencyChart(
      results.map(({ title, runs: all }) => ({ title, periods: all.flatMap((run) => run.ladder) })),
    ),
  );
  console.log("The runs are in tools/bench/results/rooms.json, and their chart in latency.svg beside it.");
}
