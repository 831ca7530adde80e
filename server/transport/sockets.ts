import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { connectClientToRoom, createAuthContext, matchMaker, type Room } from "@colyseus/core";
import { type Server, WebSocketServer } from "ws";
import { refusal } from "../../shared/core/refusal.ts";
import { Bucket } from "../base/rate-limiter.ts";
import type { Services } from "../rooms/services.ts";
import { GuardedClient } from "./guarded-room.ts";
import { Heartbeat } from "./heartbeat.ts";
import { PacedSocket } from "./paced-socket.ts";
import { uncorkAll } from "./socket-writer.ts";

/** Colyseus's `/PROCESS/ROOM?sessionId=ID`, under any path. */
const SOCKET_PATH = /^(?:\/[\w.~%-]+)*\/([\w-]+)\/([\w-]+)\?sessionId=([\w-]+)(&[\w=&-]*)?$/;

/** A message somewhat over the limit gets an answer that names it. One far over is not even read. */
const UNREAD_BEYOND = 8;

const PINGS = { perSecond: 10, burst: 100, message: "At most 10 pings a second." };

/** Turns requests that hold a reservation into sockets, and joins those to their Colyseus rooms. */
export class Sockets {
  readonly #services: Services;
  readonly #server: Server<typeof PacedSocket>;
  readonly #heartbeat = new Heartbeat();

  constructor(services: Services) {
    this.#services = services;
    this.#server = new WebSocketServer({
      noServer: true,
      WebSocket: PacedSocket,
      autoPong: false,
      // One read can hold thousands of messages. With this, the other sockets are heard after each.
      allowSynchronousEvents: false,
      maxPayload: services.limits.socketMessageBytes * UNREAD_BEYOND,
    });
  }

  /** False, with the request untouched, unless its reservation is in this process. */
  accept(request: IncomingMessage, stream: Duplex, head: Buffer): boolean {
    const [, , roomId = "", sessionId = "", query] = SOCKET_PATH.exec(request.url ?? "") ?? [];
    // Colyseus keeps its rooms in a plain object, where a name like "constructor" finds something else.
    const room = matchMaker.getLocalRoomById(roomId) as Room | undefined;
    if (room?.roomId !== roomId || !room.hasReservedSeat(sessionId)) return false;

    this.#server.handleUpgrade(request, stream, head, (socket) => {
      this.#keepAlive(socket);
      const client = new GuardedClient(sessionId, socket, stream, this.#services);
      const skipHandshake = new URLSearchParams(query).has("skipHandshake");
      connectClientToRoom(room, client, createAuthContext({ headers: {} }), { skipHandshake }).catch(() =>
        client.connection.close(refusal("unavailable", "The room could not be joined. Try again.", 1)),
      );
    });
    return true;
  }

  close(): void {
    this.#heartbeat.stop();
    this.#server.close();
    // The goodbyes of this turn are still in the streams.
    uncorkAll();
    for (const socket of this.#server.clients) socket.terminate();
  }

  #keepAlive(socket: PacedSocket): void {
    const { limits, clock } = this.#services;
    // A broken frame closes the socket. Unheard, it would end the process.
    socket.on("error", () => {});
    this.#heartbeat.add(socket);
    // Left to itself, `ws` queues a pong for each ping of a client that never reads.
    const pings = new Bucket(PINGS);
    socket.on("ping", (data) => {
      if (socket.bufferedAmount <= limits.unsentBytes && pings.tryTake(clock.now())) socket.pong(data);
      else socket.terminate();
    });
  }
}

/** The process that a socket's address names. */
export function processOf({ url = "" }: IncomingMessage): string | undefined {
  return SOCKET_PATH.exec(url)?.[1];
}
