import { type Client, Protocol } from "@colyseus/core";
import type { WebSocket } from "ws";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { Bucket } from "../base/rate-limiter.ts";
import type { Connection, Outgoing } from "../rooms/feed.ts";
import { frameOf, FrameWriter, UNCOPIED_BYTES } from "./frame-writer.ts";
import { decodeMessage, encodeMessage, encodeUpToView, type Incoming } from "./messages.ts";
import type { Services } from "../rooms/services.ts";

/** The WebSocket close code that follows a `bye`. */
const CLOSED_BY_PAREA = 4100;

const FLOOD = { perSecond: 500, burst: 2000, message: "At most 500 messages a second on one socket." };
const SYNCS = { perSecond: 1, burst: 5, message: "At most one new snapshot a second." };

/**
 * A Colyseus client as a room's `Connection`. Colyseus closes the socket, or ends the process, on a message
 * that it cannot read, and queues without bound for a client that does not read; this stands in front of both.
 */
export class GuardedSocket implements Connection {
  readonly #socket: WebSocket;
  readonly #writer: FrameWriter;
  readonly #services: Services;
  readonly #messages = new Bucket(FLOOD);
  readonly #syncs = new Bucket(SYNCS);

  constructor(client: Client, services: Services) {
    this.#socket = client.ref as WebSocket;
    this.#writer = new FrameWriter(this.#socket);
    this.#services = services;
    // Colyseus passes views of a buffer that it will use again, perhaps while this one still waits to be sent.
    client.raw = (bytes) => this.#write(frameOf(bytes));
  }

  send(message: Outgoing): void {
    if (message.type === "snapshot" && message.body.view.length >= UNCOPIED_BYTES)
      return this.#write(encodeUpToView(message.body), message.body.view);
    message.bytes ??= encodeMessage(message);
    this.#write(message.bytes);
  }

  close(why: Refusal): void {
    this.send({ type: "bye", body: why.toJSON() });
    this.#writer.flush();
    this.#socket.close(CLOSED_BY_PAREA, why.code);
  }

  /** Counts a message towards the socket's limit. False when it is past that. */
  tryCount(): boolean {
    return this.#messages.tryTake(this.#services.clock.now());
  }

  /** Sorts a frame into Colyseus's own, a message for the room, or something that has been answered here. */
  read(frame: Buffer): "colyseus" | Incoming | null {
    const { limits, clock } = this.#services;
    if (this.#socket.readyState !== this.#socket.OPEN) return null;
    if (!this.tryCount()) {
      this.close(this.#messages.refusal(clock.now()));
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
    if (message.type === "sync" && !this.#syncs.tryTake(clock.now())) {
      return this.#refuse(this.#syncs.refusal(clock.now()));
    }
    return message;
  }

  #refuse(why: Refusal): null {
    this.send({ type: "refused", body: why.toJSON() });
    return null;
  }

  #write(frame: Buffer, rest?: Uint8Array): void {
    if (!this.#mayWrite()) return;
    this.#writer.write(frame);
    if (rest) this.#writer.write(rest);
  }

  #mayWrite(): boolean {
    const socket = this.#socket;
    if (socket.readyState !== socket.OPEN) return false;
    const { unsentBytes } = this.#services.limits;
    if (this.#writer.unsent <= unsentBytes) return true;
    // Only what the system will not take shows that the client does not read.
    this.#writer.flush();
    if (this.#writer.unsent <= unsentBytes) return true;
    this.#services.log.warn({ unsent: socket.bufferedAmount }, "dropped a client that does not read");
    socket.terminate();
    return false;
  }
}
