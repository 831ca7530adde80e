// The process that is measured. It runs one server and answers the load process's questions about itself.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { pino } from "pino";
import { type WebSocket, WebSocketServer } from "ws";
import { startServer } from "../../server/server.ts";
import { openSqliteStore } from "../../server/store/sqlite.ts";
import type { Move } from "../../shared/core/game.ts";
import { Match } from "../../shared/core/match.ts";
import { mines } from "../../shared/games/mines/game.ts";

export interface Reading {
  cpuMicroseconds: number;
  heapBytes: number;
}

/** As shipped, but for the limits on one address: all the load comes from one. */
async function parea(data: string): Promise<string> {
  const limits = { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6 };
  const store = await openSqliteStore(data);
  const log = pino({ level: "warn" }, process.stderr);
  return (await startServer({ games: [mines], store, log, limits, port: 0, bind: "127.0.0.1" })).url;
}

/** The floor: the same rules on bare `ws`, with no storage, identity, validation or acknowledgement. */
async function bare(): Promise<string> {
  const rooms = new Map<string, { match: Match; sockets: WebSocket[] }>();
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  server.on("connection", (socket, request) => {
    const query = new URL(request.url ?? "", "ws://server").searchParams;
    const board = query.get("board") ?? "";
    let room = rooms.get(board);
    if (!room) {
      room = {
        match: new Match<object>(mines, mines.config.parse({ board }), new Uint8Array(32)),
        sockets: [],
      };
      room.match.play({ type: "@start", seats: [0] }, null, 0);
      rooms.set(board, room);
    }
    const { match, sockets } = room;
    const seat = sockets.push(socket) - 1;
    socket.send(JSON.stringify(match.view(seat)));
    socket.on("message", (frame: Buffer) => {
      const step = match.play(JSON.parse(frame.toString()) as Move, seat, 0, [null]);
      const text = JSON.stringify("seen" in step ? step.seen[0] : []);
      for (const other of sockets) other.send(text);
    });
  });
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

process.on("message", (question) => {
  const { user, system } = process.cpuUsage();
  // Twice, since array buffers are freed a collection after their owners.
  if (question === "heap") for (let i = 0; i < 2; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  process.send?.({ cpuMicroseconds: user + system, heapBytes: heapUsed + arrayBuffers } satisfies Reading);
});
process.on("disconnect", () => process.exit());

const [kind, data = ""] = process.argv.slice(2);
process.send?.(kind === "parea" ? await parea(data) : await bare());
