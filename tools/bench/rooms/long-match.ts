// What a long match costs to load, and what fetching its replay costs the other rooms.
import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { pino } from "pino";
import { readOptions } from "../../../server/app/options.ts";
import { openServices } from "../../../server/app/services.ts";
import { LoadedMatch, newMatchRecord } from "../../../server/rooms/loaded-match.ts";
import { emptyRoom } from "../../../server/rooms/roster.ts";
import type { Services } from "../../../server/rooms/services.ts";
import type { MatchRecord, RoomWrite, StoredEntry } from "../../../server/store/store.ts";
import type { Move, Seat } from "../../../shared/core/game.ts";
import type { Step } from "../../../shared/core/match.ts";
import { mines } from "../../../shared/games/mines/game.ts";
import { withScratch } from "../borrowed.ts";
import { folderOnDisk, keepOffServersCore } from "../server-process.ts";
import { printTable, quantile, spread } from "../table.ts";
import { joinParea } from "./clients.ts";
import { Load } from "./load.ts";
import { planRoom, SEATS } from "./workload.ts";

/** Each ends as far past a checkpoint as a match can, and the short one has none. */
const [SHORT, LONG] = [999, 99_999];
const RUNS = 9;
const BYSTANDERS = { rooms: 25, rate: 200, seconds: 4 };

/** Plays the rooms' workload into the store, with the checkpoints that a room would keep. */
async function playInto(services: Services, code: string, length: number): Promise<MatchRecord> {
  const { store } = services;
  const { board, moves } = planRoom(0);
  const seats = Array.from({ length: SEATS }, (_, seat) => seat);
  const record: MatchRecord = {
    ...newMatchRecord(services, code, mines, mines.config.parse({ board })),
    players: seats.map((seat) => ({ seat, name: `Player ${seat + 1}` })),
    phase: "playing",
    startedAt: Date.now(),
  };
  await store.createRoom(emptyRoom(code, false), record);
  const match = new LoadedMatch(services, record);
  const play = (input: Move, seat: Seat | null, actionId: string | null): StoredEntry =>
    match.remember({ ...(match.runner.play(input, seat, match.runner.seq * 100) as Step).entry, actionId });
  let entries = [play({ type: "@start", seats } as Move, null, null)];
  for (let seq = 2; seq <= length; seq++) {
    entries.push(play(moves.next().value, seq % SEATS, `5eed0000${seq.toString(36)}`));
    if (seq % services.limits.checkpointEntries > 0 && seq < length) continue;
    await store.commit([
      { ...nothing(code), entries: entries.map((entry) => ({ match: record.id, entry })) },
    ]);
    match.keepCheckpoint(async () => {});
    entries = [];
  }
  return record;
}

function nothing(code: string): RoomWrite {
  return { code, epoch: 0, room: null, matches: [], entries: [], chat: [], forgetChatUpTo: 0 };
}

async function cpuToLoad(services: Services, record: MatchRecord): Promise<number> {
  const before = process.cpuUsage();
  await LoadedMatch.load(services, record);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Gives the long match's id, finished and packed, and the times that each took to load while it was in play. */
async function storeAndLoad(data: string): Promise<{ id: string; loads: number[][] }> {
  await using opened = new AsyncDisposableStack();
  const options = readOptions({ games: [mines], data, log: pino({ level: "error" }) });
  const services = await openServices(options, {}, opened);
  const [short, long] = [await playInto(services, "SHORT", SHORT), await playInto(services, "LONG", LONG)];
  const loads: number[][] = [];
  for (let run = 0; run < 2 * RUNS; run++)
    loads.push([await cpuToLoad(services, short), await cpuToLoad(services, long)]);
  const outcome = { result: "abandoned", scores: [], ranked: false };
  await services.store.commit([
    { ...nothing("LONG"), matches: [{ ...long, phase: "finished", outcome, finishedAt: 0 }] },
  ]);
  while (await services.store.packPage(long.id));
  return { id: long.id, loads: loads.slice(RUNS) };
}

/** The bystanders' p99 alone, and then while the replay is fetched over and over. */
async function bystanders(load: Load, replay: string): Promise<{ p99s: number[][]; fetches: number[] }> {
  const { rate, seconds } = BYSTANDERS;
  const rooms = await load.fill(BYSTANDERS.rooms);
  await load.play(rooms, 5 * rate, seconds);
  const [p99s, fetches]: [number[][], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const alone = await load.play(rooms, rate, seconds);
    const until = performance.now() + seconds * 1000;
    const playing = load.play(rooms, rate, seconds);
    while (performance.now() < until) {
      const began = performance.now();
      // In this process, taking it in would hold up the players whose times are measured.
      await promisify(execFile)("curl", ["--fail", "--silent", "--output", devNull, replay]);
      fetches.push(performance.now() - began);
    }
    p99s.push([alone.p99, (await playing).p99]);
    await sleep(500);
  }
  return { p99s, fetches };
}

export function benchLongMatch(): Promise<void> {
  return withScratch(async (scratch) => {
    const data = folderOnDisk(scratch);
    const { id, loads } = await storeAndLoad(data);
    keepOffServersCore(scratch);
    const load = await Load.on(scratch, "parea", data, joinParea);
    const { p99s, fetches } = await bystanders(load, `${load.url}api/matches/${id}/replay`);
    const row = (title: string, pairs: number[][]): string[] => {
      const [base = [], more = []] = [0, 1].map((i) => pairs.map((pair) => pair[i] ?? 0));
      return [
        title,
        spread(base),
        spread(more),
        `${(quantile(more, 0.5) / quantile(base, 0.5)).toFixed(2)}×`,
      ];
    };
    printTable([
      ["", "Base", "Long", "Ratio"],
      row(`CPU to load (ms): ${SHORT} entries, and ${LONG.toLocaleString("en")}`, loads),
      row("A bystander's p99 (ms): alone, and while that replay is fetched", p99s),
      ["To fetch it (ms)", "", spread(fetches), ""],
    ]);
  });
}
