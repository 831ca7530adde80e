import { once } from "node:events";
import type { Agent } from "node:http";
import { Protocol } from "@colyseus/core";
import { pack } from "msgpackr";
import { WebSocket } from "ws";
import type { Api } from "../../client/net/api.ts";

/** A bare socket into a room or a scene, for what a well-behaved client would never do. */
export async function openWire(api: Api, path: string, body?: object): Promise<WebSocket> {
  return joinWire(api.base, await api.post(path, body));
}

export async function joinWire(
  base: string,
  reservation: Record<string, string>,
  agent?: Agent,
): Promise<WebSocket> {
  const { processId, roomId, sessionId } = reservation;
  if (sessionId === undefined) throw new Error("That is no reservation.");
  const socket = new WebSocket(`${base.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`, {
    agent,
  });
  await once(
    socket.on("error", () => {}),
    "message",
    { signal: AbortSignal.timeout(15_000) },
  );
  socket.send(Buffer.of(Protocol.JOIN_ROOM));
  return socket;
}

export function frameOf(type: string, body?: unknown): Buffer {
  return Buffer.concat([Buffer.of(Protocol.ROOM_DATA), pack(type), pack(body)]);
}
