// `npm run soak [-- MINUTES]`. docs/reference/reliability.md gives the method and the figures.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { printTable } from "../bench/table.ts";
import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { Host, megabytes, ONE_ADDRESS } from "./host.ts";
import type { Reading } from "./probe.ts";
import { surplus } from "./surplus.ts";
import { holdRoom, type Tally, walk } from "./visitors.ts";
import { times, until } from "./waiting.ts";

const ROOMS_AT_ONCE = 10;
const WALKERS_AT_ONCE = 6;
const MINUTE_MS = 60_000;
/** Idle worker threads end after a minute. */
const REST_MS = 70_000;
/** Compiled code and its feedback go on growing for a while after the warm-up. */
const HEAP_SLACK = 1.1;

const minutes = Number(process.argv[2] ?? 30);
if (!(minutes > 0 && minutes <= 24 * 60)) {
  console.error("Give the soak's length in minutes, up to a day.");
  process.exit(2);
}

await using host = await Host.open({ limits: ONE_ADDRESS });
const tally: Tally = { rooms: 0, connections: 0, bots: 0, moves: 0, finished: 0, walkers: 0 };
const failures: string[] = [];
const rows = [["When", "Heap MB", "Resident MB", "Timers", "Handles", "Open files", "Rooms", "Sockets"]];

async function note(when: string): Promise<Reading> {
  const reading = await host.read();
  const { heapBytes, residentBytes, timers, handles, files, rooms, sockets } = reading;

  const row = [
    when,
    ...[heapBytes, residentBytes].map(megabytes),
    ...[timers, handles.length, files, rooms, sockets].map(String),
  ];
  rows.push(row);
  console.error(row.join("\t"));
  return reading;
}

async function load(label: string, length: number): Promise<void> {
  const end = performance.now() + length * MINUTE_MS;
  const lanes = times(ROOMS_AT_ONCE + WALKERS_AT_ONCE, async (lane) => {
    const random = new Random(seedFromText(label), `lane ${lane}`);
    while (performance.now() < end) {
      const visit = lane < ROOMS_AT_ONCE ? holdRoom(host.api, random, tally) : walk(host.url, random, tally);
      await visit.catch((error: unknown) => sleep(1000, failures.push(inspect(error))));
    }
  });
  for (let minute = 5; minute <= length; minute += 5) {
    await sleep(end - (length - minute) * MINUTE_MS - performance.now());
    await note(`Minute ${minute}`);
  }
  await Promise.all(lanes);
  await sleep(REST_MS);
  await until("every room to be unloaded", async () => (await host.read()).rooms === 0, {
    seconds: 120,
    everyMs: 3000,
  });
}

await load("warm-up", Math.min(3, minutes / 2));
const before = await note("At rest, after the warm-up");
const warmUp = { ...tally };
await load("soak", minutes);
const after = await note("At rest, after the soak");

printTable(rows);
const done = Object.entries(tally).map(([what, count]) => `${count - warmUp[what as keyof Tally]} ${what}`);
console.log(`In ${minutes} minutes: ${done.join(", ")}.`);
assert.deepEqual([...failures, ...host.errors], []);
console.log(`Handles at rest: ${after.handles.toSorted().join(", ")}.`);
const gained = surplus(after.handles, before.handles);
assert(gained.length === 0, `There are handles that were not there before: ${gained.join(", ")}.`);
for (const count of ["timers", "files"] as const)
  assert(after[count] <= before[count], `There are more ${count} than before.`);
assert(after.heapBytes <= before.heapBytes * HEAP_SLACK, "The heap has grown.");
console.log("Memory, timers and handles are back where they began.");
