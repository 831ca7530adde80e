// Lean clients on bare sockets, so that the load process is not what gives out. Only the first seat reads what it is sent.
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { json } from "node:stream/consumers";
import { Decoder } from "@colyseus/schema";
import { pack } from "msgpackr";
import { WebSocket } from "ws";
import type { BoardState, PackedState } from "./board-state.ts";
import type { Move } from "./plain-rules.ts";
import { SEATS } from "./workload.ts";

export interface Client {
  /** All that the server sent until the board could be drawn, headers too: on the socket, and in replies before it. */
  bytesToJoin: number;
  replyBytes: number;
  socket: Socket;
  move(move: Move, turn: number): void;
}

/** `onSeen` gets the number of moves that the first seat has been shown so far. */
export type JoinRoom = (url: string, board: string, onSeen: (moves: number) => void) => Promise<Client[]>;

type OnFrame = (frame: Buffer, ws: WebSocket) => boolean;

/** Resolves when `onFrame` says that the board has arrived. */
export function openSocket(url: string, onFrame: OnFrame): Promise<[WebSocket, Socket]> {
  return new Promise((resolve, reject) => {
    const ws = new WebSocket(url.replace("http", "ws"), { allowSynchronousEvents: true });
    ws.on("error", reject);
    ws.on("upgrade", ({ socket }) =>
      ws.on("message", (frame: Buffer) => onFrame(frame, ws) && resolve([ws, socket])),
    );
  });
}

export async function post<Reply = Record<string, string>>(
  url: string,
  body: object,
  token?: string,
): Promise<[Reply, number]> {
  const headers = {
    "Content-Type": "application/json",
    ...(token === undefined ? {} : { Authorization: `Bearer ${token}` }),
  };
  const sent = request(url, { method: "POST", agent: false, headers }).end(JSON.stringify(body));
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const { socket } = response;
  const reply = (await json(response)) as Reply & { error?: unknown };
  if (reply.error) throw new Error(JSON.stringify(reply));
  return [reply, socket.bytesRead];
}

async function eachSeat<Seated>(join: (seat: number) => Promise<Seated>): Promise<Seated[]> {
  const clients: Seated[] = [];
  for (let seat = 0; seat < SEATS; seat++) clients.push(await join(seat));
  return clients;
}

export const [JOIN, DATA, STATE, PATCH] = [10, 13, 14, 15];
export const message = (type: string, body: unknown): Buffer =>
  Buffer.concat([Buffer.of(DATA), pack(type), pack(body)]);
/** As the SDK connects when it has the state's class already. */
export const addressOf = (url: string, { processId, roomId, sessionId }: Record<string, string>): string =>
  `${url}${processId}/${roomId}?sessionId=${sessionId}&skipHandshake=1`;

export interface Seated {
  token: string;
  socket: Record<string, string>;
}

/** As the page joins: one request takes the seat and reserves its socket. */
export async function joinParea(
  ...[url, board, onSeen]: Parameters<JoinRoom>
): Promise<(Client & { code: string })[]> {
  const [{ code }] = await post<{ code: string }>(`${url}api/matches`, { game: "mines", config: { board } });
  const room = `${url}api/matches/${code}`;
  let seen = 0;
  const seats: [Seated, number][] = [];
  for (let seat = 0; seat < SEATS; seat++)
    seats.push(await post<Seated>(`${room}/seats`, { name: `Player ${seat + 1}`, connect: true }));
  const [{ match }] = await post<{ match: string }>(`${room}/start`, {}, seats[0]?.[0].token);
  return eachSeat(async (seat) => {
    const [{ socket: reservation }, replyBytes] = seats[seat] as [Seated, number];
    let hasBoard = false;
    const [ws, socket] = await openSocket(addressOf(url, reservation), (frame, link) => {
      if (frame[0] === JOIN) link.send(Buffer.of(JOIN));
      if (frame[0] !== DATA || (hasBoard && seat > 0)) return false;
      const type = frame.toString("latin1", 2, 2 + ((frame[1] ?? 0) & 0x1f));
      if (type === "events") onSeen(++seen);
      return type === "snapshot" && (hasBoard = true);
    });
    return {
      code,
      socket,
      bytesToJoin: socket.bytesRead,
      replyBytes,
      move: (action: Move, turn: number) =>
        ws.send(message("act", { id: `5eed0000${turn.toString(36)}`, action, match })),
    };
  });
}

export const joinBare: JoinRoom = (url, board, onSeen) =>
  eachSeat(async (seat) => {
    let seen = -1;
    const [ws, socket] = await openSocket(`${url}?board=${encodeURIComponent(board)}`, () => {
      if (++seen > 0 && seat === 0) onSeen(seen);
      return seen === 0;
    });
    return {
      socket,
      bytesToJoin: socket.bytesRead,
      replyBytes: 0,
      move: (move) => ws.send(JSON.stringify(move)),
    };
  });

export const joinColyseus =
  (State: typeof BoardState | typeof PackedState): JoinRoom =>
  (url, board, onSeen) => {
    const decoder = new Decoder(new State());
    let roomId = "";
    return eachSeat(async (seat) => {
      const [reservation, bytes] = await (seat === 0
        ? post(`${url}matchmake/create/mines`, { board, name: "Player 1" })
        : post(`${url}matchmake/joinById/${roomId}`, { name: `Player ${seat + 1}` }));
      roomId = reservation.roomId ?? "";
      const [ws, socket] = await openSocket(addressOf(url, reservation), (frame, link) => {
        if (frame[0] === JOIN) link.send(Buffer.of(JOIN));
        if (seat === 0 && (frame[0] === STATE || frame[0] === PATCH)) {
          decoder.decode(frame, { offset: 1 });
          onSeen(decoder.state.moves ?? 0);
        }
        return frame[0] === STATE;
      });
      return {
        socket,
        bytesToJoin: socket.bytesRead,
        replyBytes: bytes,
        move: (move) => ws.send(message("move", move)),
      };
    });
  };

/** Socket.IO over a WebSocket: `0` opens, `2` and `3` are ping and pong, `40` joins a namespace, and `42` is an event. */
export const joinBoardgame: JoinRoom = async (url, board, onSeen) => {
  const [{ matchID }] = await post(`${url}games/mines/create`, { numPlayers: SEATS, setupData: { board } });
  const event = (...values: unknown[]): string => `42/mines,${JSON.stringify(values)}`;
  let seen = 0;
  return eachSeat(async (seat) => {
    const playerID = String(seat);
    const [{ playerCredentials: credentials }, bytes] = await post(`${url}games/mines/${matchID}/join`, {
      playerID,
      playerName: `Player ${seat + 1}`,
    });
    const [ws, socket] = await openSocket(`${url}socket.io/?EIO=4&transport=websocket`, (frame, link) => {
      const start = frame.toString("latin1", 0, 18);
      if (start.startsWith("0")) link.send("40/mines,");
      else if (start === "2") link.send("3");
      else if (start.startsWith("40")) link.send(event("sync", matchID, playerID, credentials, SEATS));
      else if (seat === 0 && start.endsWith('["update"')) onSeen(++seen);
      return start.includes('["sync"');
    });
    return {
      socket,
      bytesToJoin: socket.bytesRead,
      replyBytes: bytes,
      move: (move, turn) =>
        ws.send(
          event(
            "update",
            { type: "MAKE_MOVE", payload: { type: "move", args: [move], playerID, credentials } },
            turn,
            matchID,
            playerID,
          ),
        ),
    };
  });
};
