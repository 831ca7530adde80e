import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Scratch } from "../borrowed.ts";
import { answerOf, spawnServer } from "../server-process.ts";
import { quantile } from "../table.ts";
import type { Client, JoinRoom } from "./clients.ts";
import type { Reading } from "./servers/main.ts";
import { planRoom, type RoomPlan, SEATS } from "./workload.ts";

const JOINING_AT_ONCE = 10;
const GIVE_UP_MS = 1000;

export interface Room {
  plan: RoomPlan;
  clients: Client[];
  /** When each move was due. The first seat's own moves have none. */
  dueAt: (number | null)[];
  /** How many of them the first seat has been shown, or has been given up on. */
  seen: number;
}

export interface Period {
  rate: number;
  cpu: number;
  median: number;
  p99: number;
  moveBytes: number;
  /** The share of one core that the server used, and that the load did. */
  serverBusy: number;
  loadBusy: number;
}

/** One server in a process of its own, and the players who load it from this one. */
export class Load {
  readonly #server: ChildProcess;
  readonly #joinRoom: JoinRoom;
  url = "";
  #made = 0;
  #latencies: number[] = [];

  private constructor(server: ChildProcess, joinRoom: JoinRoom) {
    this.#server = server;
    this.#joinRoom = joinRoom;
  }

  static async on(scratch: Scratch, kind: string, argument: string, joinRoom: JoinRoom): Promise<Load> {
    const server = spawnServer(scratch, join(import.meta.dirname, "servers/main.ts"), kind, argument);
    const load = new Load(server, joinRoom);
    load.url = await answerOf<string>(server);
    return load;
  }

  read(what: "cpu" | "heap"): Promise<Reading> {
    this.#server.send(what);
    return answerOf<Reading>(this.#server);
  }

  async fill(count: number, side?: number): Promise<Room[]> {
    const rooms: Room[] = [];
    const joinOne = async (): Promise<Room> => {
      const room: Room = { plan: planRoom(this.#made++, side), clients: [], dueAt: [], seen: 0 };
      let shown = 0;
      room.clients = await this.#joinRoom(this.url, room.plan.board, (seen) => {
        for (; shown < seen && room.seen < room.dueAt.length; shown++) {
          const due = room.dueAt[room.seen++];
          if (typeof due === "number") this.#latencies.push(performance.now() - due);
        }
        shown = seen;
      });
      return room;
    };
    while (rooms.length < count)
      rooms.push(
        ...(await Promise.all(
          Array.from({ length: Math.min(JOINING_AT_ONCE, count - rooms.length) }, joinOne),
        )),
      );
    await sleep(300);
    return rooms;
  }

  /** What the making of rooms leaves behind, garbage and cold code, is no cost of a move. */
  async settle(rooms: Room[], rate: number): Promise<void> {
    await this.read("heap");
    await this.play(rooms, rate, 1);
  }

  /** Moves go out on a schedule, whatever the server answers, and their time counts from when they were due. */
  async play(rooms: Room[], rate: number, seconds: number): Promise<Period> {
    const roomOf = (i: number): Room => rooms[i % rooms.length] as Room;
    const moves = Array.from({ length: rate * seconds }, (_, i) => roomOf(i).plan.moves.next().value);
    const bytesRead = (): number =>
      rooms.flatMap((room) => room.clients).reduce((sum, { socket }) => sum + socket.bytesRead, 0);
    this.#latencies = [];
    const [before, bytesBefore, ownBefore, start] = [
      await this.read("cpu"),
      bytesRead(),
      process.cpuUsage(),
      performance.now(),
    ];
    let timed = 0;
    for (const [i, move] of moves.entries()) {
      const due = start + (i * 1000) / rate;
      // A load that has fallen behind must still read its sockets.
      if (i % 64 === 0) await new Promise(setImmediate);
      while (performance.now() < due) await sleep(1);
      const room = roomOf(i);
      const turn = room.dueAt.length;
      const seat = (turn + Math.floor(turn / SEATS) + (i % rooms.length)) % SEATS;
      room.dueAt.push(seat === 0 ? null : due);
      room.clients[seat]?.move(move, turn);
      if (seat !== 0) timed++;
    }
    // A server that is far behind can take a room's moves out of order, and refuse one.
    const unseen = (): number => rooms.reduce((sum, room) => sum + room.dueAt.length - room.seen, 0);
    for (
      let left = unseen(), since = performance.now();
      left > 0 && performance.now() - since < GIVE_UP_MS;
    ) {
      await sleep(20);
      if (unseen() < left) [left, since] = [unseen(), performance.now()];
    }
    for (const room of rooms) room.seen = room.dueAt.length;
    const [spent, own, microseconds] = [
      (await this.read("cpu")).cpuMicroseconds - before.cpuMicroseconds,
      process.cpuUsage(ownBefore),
      (performance.now() - start) * 1000,
    ];
    // A move that was never seen counts as taking as long as it was waited for.
    const latencies = this.#latencies.concat(
      Array<number>(Math.max(0, timed - this.#latencies.length)).fill(GIVE_UP_MS),
    );
    return {
      rate,
      cpu: spent / moves.length,
      median: quantile(latencies, 0.5),
      p99: quantile(latencies, 0.99),
      moveBytes: (bytesRead() - bytesBefore) / moves.length,
      serverBusy: spent / microseconds,
      loadBusy: (own.user + own.system) / microseconds,
    };
  }
}
