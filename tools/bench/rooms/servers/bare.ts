import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { type Cell, faceOf, layCells, type Move, play } from "../plain-rules.ts";

/** The floor: bare `ws`, with no storage, identity, validation or acknowledgement. */
export async function serve(): Promise<number> {
  const rooms = new Map<string, { cells: Cell[]; sockets: WebSocket[] }>();
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  server.on("connection", (socket, request) => {
    const board = new URL(request.url ?? "", "ws://server").searchParams.get("board") ?? "";
    const room = rooms.get(board) ?? { cells: layCells(board), sockets: [] };
    rooms.set(board, room);
    const { cells, sockets } = room;
    const side = Math.sqrt(cells.length);
    sockets.push(socket);
    socket.send(cells.map((cell) => "F.012345678"[faceOf(cell) + 2]).join(""));
    socket.on("message", (frame: Buffer) => {
      const changed = play(cells, side, JSON.parse(frame.toString()) as Move);
      const text = JSON.stringify(changed.map((cell) => [cell.y * side + cell.x, faceOf(cell)]));
      for (const other of sockets) other.send(text);
    });
  });
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}
