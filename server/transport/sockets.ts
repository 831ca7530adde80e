import type { Server } from "node:http";
import { matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { refusal } from "../../shared/core/refusal.ts";
import { Bucket } from "../base/rate-limiter.ts";
import type { Services } from "../rooms/services.ts";
import { checkAtDoor, type DoorOptions } from "../http/door.ts";
import { refuseUpgrade } from "../http/errors.ts";
import { Heartbeat } from "./heartbeat.ts";
import { PacedSocket } from "./paced-socket.ts";

/** Colyseus's `/PROCESS/ROOM?sessionId=ID`, under any path. */
const SOCKET_PATH = /^(?:\/[\w.~%-]+)*\/([\w-]+)\/([\w-]+)\?sessionId=([\w-]+)(?:&[\w=&-]*)?$/;

/** A message somewhat over the limit gets an answer that names it. One far over is not even read. */
const UNREAD_BEYOND = 8;

const PINGS = { perSecond: 10, burst: 100, message: "At most 10 pings a second." };

class Sockets extends WebSocketTransport {
  /** Left to itself, `ws` queues a pong for each ping of a client that never reads. */
  answerPings({ limits, clock }: Services): void {
    this.wss.on("connection", (socket) => {
      const pings = new Bucket(PINGS);
      socket.on("ping", (data) => {
        if (socket.bufferedAmount > limits.unsentBytes) socket.terminate();
        else if (pings.tryTake(clock.now())) socket.pong(data);
        else socket.terminate();
      });
    });
  }

  keepAlive(heartbeat: Heartbeat): void {
    this.wss.on("connection", (socket) => heartbeat.add(socket));
  }

  dropAll(): void {
    for (const socket of this.wss.clients) socket.terminate();
  }
}

/** Lets Colyseus have the sockets that pass the door and hold a reservation. */
export function acceptSockets(server: Server, door: DoorOptions, services: Services): { close(): void } {
  const { limits, cluster } = services;
  const transport = new Sockets({
    noServer: true,
    WebSocket: PacedSocket,
    autoPong: false,
    maxPayload: limits.socketMessageBytes * UNREAD_BEYOND,
    pingInterval: 0,
  });
  const heartbeat = new Heartbeat();
  transport.keepAlive(heartbeat);
  transport.answerPings(services);
  transport.attachToServer(server, {
    filter(request) {
      const why = checkAtDoor(request, door);
      const [, processId, roomId = "", sessionId = ""] = SOCKET_PATH.exec(request.url ?? "") ?? [];
      if (!why && isReserved(roomId, sessionId)) return true;
      const refuse = (): void =>
        refuseUpgrade(
          request.socket,
          why ?? refusal("not-found", "That reservation is unknown, used or too old."),
        );
      request.socket.on("error", () => {});
      if (why || processId === undefined) refuse();
      else void cluster.tunnel(processId, request).then((isPassedOn) => isPassedOn || refuse());
      return false;
    },
  });
  return {
    close() {
      heartbeat.stop();
      transport.shutdown();
      transport.dropAll();
    },
  };
}

function isReserved(roomId: string, sessionId: string): boolean {
  // Colyseus keeps its rooms in a plain object, where a name like "constructor" finds something else.
  const room = matchMaker.getLocalRoomById(roomId) as
    | ReturnType<typeof matchMaker.getLocalRoomById>
    | undefined;
  return room?.roomId === roomId && room.hasReservedSeat(sessionId);
}
