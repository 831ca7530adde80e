import { type Client, getMessageBytes, Protocol } from "@colyseus/core";
import { Unpackr } from "msgpackr";
import type { WebSocket } from "ws";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { Allowance } from "../allowance.ts";
import type { Connection, Outgoing } from "./feed.ts";
import { frameOf, FrameWriter } from "./frame-writer.ts";
import type { Services } from "./services.ts";

/** The WebSocket close code that follows a `bye`. */
const CLOSED_BY_PAREA = 4100;

const FLOOD = { perSecond: 500, burst: 2000, message: "At most 500 messages a second on one socket." };
const SYNCS = { perSecond: 1, burst: 5, message: "At most one new snapshot a second." };

/** With references, which are on by default, a few bytes can stand for a value that is vast or holds itself. */
const unpackr = new Unpackr({ useRecords: false, structuredClone: false });

export interface Incoming {
  type: unknown;
  body: unknown;
}

/** The limits that count for each socket. */
export function socketRates(): Record<"messages" | "syncs", Allowance<string>> {
  return { messages: new Allowance(FLOOD), syncs: new Allowance(SYNCS) };
}

/**
 * A Colyseus client as a room's `Connection`. Colyseus closes the socket, or ends the process, on a message
 * that it cannot read, and queues without bound for a client that does not read; this stands in front of both.
 */
export class GuardedSocket implements Connection {
  readonly #client: Client;
  readonly #socket: WebSocket;
  readonly #writer: FrameWriter;
  readonly #services: Services;
  readonly #rates: ReturnType<typeof socketRates>;

  constructor(client: Client, services: Services, rates: ReturnType<typeof socketRates>) {
    this.#client = client;
    this.#socket = client.ref as WebSocket;
    this.#writer = new FrameWriter(this.#socket);
    this.#services = services;
    this.#rates = rates;
    // Colyseus passes views of a buffer that it will use again, perhaps while this one still waits to be sent.
    client.raw = (bytes) => this.#write(frameOf(bytes));
  }

  send(message: Outgoing): void {
    message.bytes ??= frameOf(getMessageBytes.raw(Protocol.ROOM_DATA, message.type, message.body));
    this.#write(message.bytes);
  }

  close(why: Refusal): void {
    this.send({ type: "bye", body: why.toJSON() });
    this.#writer.flush();
    this.#socket.close(CLOSED_BY_PAREA, why.code);
  }

  /** Sorts a frame into Colyseus's own, a message for the room, or something that has been answered here. */
  read(frame: Buffer): "colyseus" | Incoming | null {
    const { limits, clock } = this.#services;
    const { sessionId } = this.#client;
    if (this.#socket.readyState !== this.#socket.OPEN) return null;
    if (!this.#rates.messages.tryTake(sessionId, clock.now())) {
      this.close(this.#rates.messages.refusal(sessionId, clock.now()));
      return null;
    }
    if (frame.length > limits.socketMessageBytes) {
      return this.#refuse(
        refusal("too-large", `A message can have at most ${limits.socketMessageBytes} bytes.`),
      );
    }
    const code = frame[0];
    if (code === Protocol.JOIN_ROOM || code === Protocol.PING || code === Protocol.LEAVE_ROOM)
      return "colyseus";

    const message = code === Protocol.ROOM_DATA ? decodeMessage(frame) : null;
    if (!message)
      return this.#refuse(refusal("bad-request", "That is not a message. Use the SDK's room.send."));
    if (message.type === "sync" && !this.#rates.syncs.tryTake(sessionId, clock.now())) {
      return this.#refuse(this.#rates.syncs.refusal(sessionId, clock.now()));
    }
    return message;
  }

  #refuse(why: Refusal): null {
    this.send({ type: "refused", body: why.toJSON() });
    return null;
  }

  #write(frame: Buffer): void {
    const socket = this.#socket;
    if (socket.readyState !== socket.OPEN) return;
    const { unsentBytes } = this.#services.limits;
    // Only what the system will not take shows that the client does not read.
    if (this.#writer.unsent > unsentBytes) this.#writer.flush();
    if (this.#writer.unsent <= unsentBytes) return this.#writer.write(frame);
    this.#services.log.warn({ unsent: socket.bufferedAmount }, "dropped a client that does not read");
    socket.terminate();
  }
}

function decodeMessage(frame: Buffer): Incoming | null {
  try {
    // Only short types exist. The schema library would print to stderr for bytes that are no UTF-8.
    const head = frame[1] ?? 0;
    if ((head & 0xe0) !== 0xa0) return null;
    const end = 2 + (head & 0x1f);
    return {
      type: frame.toString("utf8", 2, end),
      body: end < frame.length ? (unpackr.unpack(frame.subarray(end)) as unknown) : undefined,
    };
  } catch {
    return null;
  }
}
