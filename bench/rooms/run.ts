import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cellAt } from "../../shared/games/mines/grid.ts";
import { printTable, quantile } from "../table.ts";
import { type Client, joinBare, joinParea, type JoinRoom } from "./clients.ts";
import type { Reading } from "./servers.ts";
import { planRoom, type RoomPlan, SEATS, SIZE } from "./workload.ts";

const ROOMS = 250;
const WARM_UP_ROOMS = 50;
const MOVES_A_ROOM = 80;
const MOVES_A_SECOND = 2000;
const RUNS = 3;

const MEASURES = {
  cpu: "CPU a move (µs)",
  median: "Move to another player, median (ms)",
  p99: "Move to another player, p99 (ms)",
  moveBytes: "Bytes a move, to all four",
  joinBytes: "Bytes to join a fresh board",
  heap: "Heap a room, after play (KB)",
};
type Figures = Record<keyof typeof MEASURES, number>;

interface Room {
  plan: RoomPlan;
  clients: Client[];
  /** When each move that is on its way was due, by its cell. */
  dueAt: Map<number, number>;
}

async function ask<T>(server: ChildProcess, question?: string): Promise<T> {
  if (question) server.send(question);
  return ((await once(server, "message")) as [T])[0];
}

async function fill(
  url: string,
  joinRoom: JoinRoom,
  plans: RoomPlan[],
  latencies: number[],
): Promise<Room[]> {
  const rooms: Room[] = [];
  for (const plan of plans) {
    const dueAt = new Map<number, number>();
    const clients = await joinRoom(url, plan, (seat, events) => {
      for (const event of events) {
        if ((event.type !== "opened" && event.type !== "flagged") || event.seat !== (seat + 1) % SEATS)
          continue;
        latencies.push(
          performance.now() - (dueAt.get(event.type === "opened" ? event.from : event.cell) ?? 0),
        );
      }
    });
    rooms.push({ plan, clients, dueAt });
  }
  return rooms;
}

/** Moves go out on a schedule, whatever the server answers, and their time counts from when they were due. */
async function play(rooms: Room[], perSecond: number): Promise<void> {
  const start = performance.now();
  for (let i = 0; i < rooms.length * MOVES_A_ROOM; i++) {
    const due = start + (i * 1000) / perSecond;
    while (performance.now() < due) await sleep(1);
    const [room, turn] = [rooms[i % rooms.length] as Room, Math.floor(i / rooms.length)];
    const move = room.plan.moves[turn] as RoomPlan["moves"][number];
    room.dueAt.set(cellAt(SIZE, move.x, move.y), due);
    room.clients[(turn + Math.floor(turn / SEATS)) % SEATS]?.move(`5eed0000${turn.toString(36)}`, move);
  }
  await sleep(1000);
}

async function measure(kind: string, joinRoom: JoinRoom, plans: RoomPlan[]): Promise<Figures> {
  // Beside the checkout and not in /tmp, which may be memory, where a commit would cost nothing.
  const data = mkdtempSync(join(import.meta.dirname, "../../node_modules/.bench-"));
  const server = fork(join(import.meta.dirname, "servers.ts"), [kind, data], { execArgv: ["--expose-gc"] });
  try {
    const url = await ask<string>(server);
    await play(await fill(url, joinRoom, plans.slice(ROOMS), []), MOVES_A_SECOND / 2);
    const empty = await ask<Reading>(server, "heap");

    const latencies: number[] = [];
    const rooms = await fill(url, joinRoom, plans.slice(0, ROOMS), latencies);
    const bytesRead = (): number =>
      rooms.flatMap((room) => room.clients).reduce((sum, client) => sum + client.bytesRead(), 0);
    await sleep(500);
    const [before, bytesBefore] = [await ask<Reading>(server, "cpu"), bytesRead()];
    await play(rooms, MOVES_A_SECOND);
    const after = await ask<Reading>(server, "heap");

    const moves = ROOMS * MOVES_A_ROOM;
    if (latencies.length < moves)
      console.log(`${kind}: ${moves - latencies.length} of ${moves} moves were refused or late.`);
    return {
      cpu: (after.cpuMicroseconds - before.cpuMicroseconds) / moves,
      median: quantile(latencies, 0.5),
      p99: quantile(latencies, 0.99),
      moveBytes: (bytesRead() - bytesBefore) / moves,
      joinBytes: quantile(
        rooms.map(({ clients }) => clients.at(-1)?.bytesToJoin ?? 0),
        0.5,
      ),
      heap: (after.heapBytes - empty.heapBytes) / ROOMS / 1024,
    };
  } finally {
    server.kill();
    await once(server, "exit");
    rmSync(data, { recursive: true, force: true });
  }
}

export async function benchRooms(): Promise<void> {
  console.log(
    `\n${ROOMS} rooms of ${SEATS} on 24×24, ${MOVES_A_SECOND} moves a second; the median of ${RUNS} runs, and their range.`,
  );
  const plans = Array.from({ length: ROOMS + WARM_UP_ROOMS }, (_, i) => planRoom(i, MOVES_A_ROOM));
  const [parea, bare]: [Figures[], Figures[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    parea.push(await measure("parea", joinParea, plans));
    bare.push(await measure("bare", joinBare, plans));
  }

  const round = (value: number): string => value.toFixed(value < 20 ? 1 : 0);
  const rows = Object.entries(MEASURES).map(([key, title]) => {
    const [ours = [], floor = []] = [parea, bare].map((runs) =>
      runs.map((figures) => figures[key as keyof Figures]),
    );
    const cell = (values: number[]): string =>
      `${round(quantile(values, 0.5))} (${round(Math.min(...values))}–${round(Math.max(...values))})`;
    return [title, cell(ours), cell(floor), `${(quantile(ours, 0.5) / quantile(floor, 0.5)).toFixed(1)}×`];
  });
  printTable([["", "Parea, every move on disk", "Bare ws, no storage", "Ratio"], ...rows]);
}
