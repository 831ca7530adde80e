import type { Duplex } from "node:stream";
import { getMessageBytes, Protocol } from "@colyseus/core";
import type { WebSocket } from "ws";
import type { Refusal } from "../../shared/core/refusal.ts";
import type { Connection } from "../rooms/connection.ts";
import type { Services } from "../rooms/services.ts";
import { fallBehind, type Member } from "./crowd.ts";

/** The WebSocket close code that follows a `bye`. */
const CLOSED_BY_PAREA = 4100;

let corked: Duplex[] = [];

export function uncorkAll(): void {
  const streams = corked;
  corked = [];
  for (const stream of streams) stream.uncork();
}

/**
 * A socket's way out. All that it is sent in one turn of the event loop leaves in one write: a move's events
 * and its acknowledgement, say. A client that does not read is dropped, where `ws` would queue without bound.
 */
export class SocketWriter implements Connection, Member {
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #services: Services;
  /** In a crowd, what it has been sent since its last round. */
  #late: Buffer[] | undefined;

  /** `stream` is the upgraded request's, which the socket writes to. */
  constructor(socket: WebSocket, stream: Duplex, services: Services) {
    this.#socket = socket;
    this.#stream = stream;
    this.#services = services;
  }

  send(message: { type: string; body: unknown; bytes?: Buffer }): void {
    message.bytes ??= getMessageBytes.raw(Protocol.ROOM_DATA, message.type, message.body);
    this.write(message.bytes);
  }

  close(why: Refusal): void {
    this.send({ type: "bye", body: why.toJSON() });
    this.catchUp();
    this.#socket.close(CLOSED_BY_PAREA, why.code);
  }

  joinCrowd(): void {
    this.#late ??= [];
  }

  catchUp(): void {
    if (!this.#late) return;
    for (const bytes of this.#late.splice(0)) this.#writeNow(bytes);
    uncorkAll();
  }

  /** The bytes must not change afterwards. */
  write(bytes: Buffer): void {
    if (!this.#late) this.#writeNow(bytes);
    else if (this.#late.push(bytes) === 1) fallBehind(this);
  }

  #writeNow(bytes: Buffer): void {
    if (!this.#mayWrite()) return;
    if (this.#stream.writableCorked === 0) {
      this.#stream.cork();
      if (corked.push(this.#stream) === 1) process.nextTick(uncorkAll);
    }
    this.#socket.send(bytes);
  }

  #mayWrite(): boolean {
    const socket = this.#socket;
    if (socket.readyState !== socket.OPEN) return false;
    const { limits, log } = this.#services;
    if (socket.bufferedAmount <= limits.unsentBytes) return true;
    // Only what the system will not take shows that the client does not read.
    this.#stream.uncork();
    if (socket.bufferedAmount <= limits.unsentBytes) return true;
    log.warn({ unsent: socket.bufferedAmount }, "dropped a client that does not read");
    socket.terminate();
    return false;
  }
}
