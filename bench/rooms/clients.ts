// Lean clients on bare sockets, so that the load process is not what gives out.
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { json } from "node:stream/consumers";
import { pack, unpack } from "msgpackr";
import { WebSocket } from "ws";
import type { ServerMessages } from "../../shared/core/protocol.ts";
import type { BoardEvent } from "../../shared/games/mines/board.ts";
import type { MinesAction } from "../../shared/games/mines/actions.ts";
import { type RoomPlan, SEATS } from "./workload.ts";

export interface Client {
  /** All that the server sent, headers too, until the board could be drawn. */
  bytesToJoin: number;
  bytesRead(): number;
  move(id: string, action: MinesAction): void;
}

type OnEvents = (seat: number, events: BoardEvent[]) => void;

export type JoinRoom = (url: string, plan: RoomPlan, onEvents: OnEvents) => Promise<Client[]>;

/** Resolves when `onFrame` says that the board has arrived. */
function openSocket(
  url: string,
  onFrame: (frame: Buffer, ws: WebSocket) => boolean,
): Promise<[WebSocket, Socket]> {
  return new Promise((resolve, reject) => {
    const ws = new WebSocket(url.replace("http", "ws"));
    ws.on("error", reject);
    ws.on("upgrade", ({ socket }) =>
      ws.on("message", (frame: Buffer) => onFrame(frame, ws) && resolve([ws, socket])),
    );
  });
}

async function post(url: string, body: object, token?: string): Promise<[Record<string, string>, number]> {
  const headers = token === undefined ? {} : { Authorization: `Bearer ${token}` };
  const sent = request(url, { method: "POST", agent: false, headers }).end(JSON.stringify(body));
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const { socket } = response;
  const reply = (await json(response)) as Record<string, string>;
  if (reply.error) throw new Error(JSON.stringify(reply));
  return [reply, socket.bytesRead];
}

const [JOIN, DATA] = [10, 13];
const ACT = Buffer.concat([Buffer.of(DATA), pack("act")]);

export const joinParea: JoinRoom = async (url, { config }, onEvents) => {
  const [{ code }] = await post(`${url}api/matches`, { game: "mines", config });
  const room = `${url}api/matches/${code}`;
  const clients: Client[] = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const [{ token }, seatBytes] = await post(`${room}/seats`, { name: `Player ${seat + 1}` });
    if (seat === 0) await post(`${room}/start`, {}, token);
    const [{ processId, roomId, sessionId }, reservationBytes] = await post(`${room}/connections`, {}, token);
    const address = `${url}${processId}/${roomId}?sessionId=${sessionId}&skipHandshake=1`;
    const [ws, socket] = await openSocket(address, (frame, link) => {
      if (frame[0] === JOIN) link.send(Buffer.of(JOIN));
      if (frame[0] !== DATA) return false;
      const end = 2 + ((frame[1] ?? 0) & 0x1f);
      const type = frame.toString("latin1", 2, end);
      if (type === "events")
        onEvents(seat, (unpack(frame.subarray(end)) as ServerMessages["events"])[3] as BoardEvent[]);
      return type === "snapshot";
    });
    clients.push({
      bytesToJoin: seatBytes + reservationBytes + socket.bytesRead,
      bytesRead: () => socket.bytesRead,
      move: (id, action) => ws.send(Buffer.concat([ACT, pack({ id, action })])),
    });
  }
  return clients;
};

export const joinBare: JoinRoom = async (url, { config }, onEvents) => {
  const clients: Client[] = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const [ws, socket] = await openSocket(`${url}?board=${encodeURIComponent(config.board)}`, (frame) => {
      const message = JSON.parse(frame.toString()) as BoardEvent[] | object;
      if (Array.isArray(message)) onEvents(seat, message);
      return true;
    });
    clients.push({
      bytesToJoin: socket.bytesRead,
      bytesRead: () => socket.bytesRead,
      move: (_id, action) => ws.send(JSON.stringify(action)),
    });
  }
  return clients;
};
