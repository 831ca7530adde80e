import type { Duplex } from "node:stream";
import { ClientState, Protocol, Room, type RoomException, type RoomOptions } from "@colyseus/core";
import { WebSocketClient } from "@colyseus/ws-transport";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import type { Cancel } from "../base/clock.ts";
import { Bucket } from "../base/rate-limiter.ts";
import { asRefusal } from "../rooms/errors.ts";
import type { Services } from "../rooms/services.ts";
import { decodeMessage, type Incoming, isForColyseus } from "./messages.ts";
import type { PacedSocket } from "./paced-socket.ts";
import { SocketWriter } from "./socket-writer.ts";

const HANDSHAKE_MS = 15_000;
/** Whoever has left a room may only have stepped next door, or be reloading. */
const LINGER_MS = 30_000;
const FLOOD = { perSecond: 500, burst: 2000, message: "At most 500 messages a second on one socket." };
const SYNCS = { perSecond: 1, burst: 5, message: "At most one new snapshot a second." };

/** One socket in a room. */
export interface Visit<Auth> {
  /** Colyseus's session id. */
  readonly sessionId: string;
  /** What its reservation was made with. */
  readonly auth: Auth;
  readonly connection: SocketWriter;
}

/** Parea's kind of Colyseus client, whose writes all go through one `SocketWriter`. */
export class GuardedClient extends WebSocketClient {
  declare ref: PacedSocket;
  declare auth: unknown;
  readonly connection: SocketWriter;
  readonly messages = new Bucket(FLOOD);
  readonly syncs = new Bucket(SYNCS);
  cancelHandshake: Cancel | undefined;

  constructor(sessionId: string, socket: PacedSocket, stream: Duplex, services: Services) {
    super(sessionId, socket);
    this.connection = new SocketWriter(socket, stream, services);
  }

  /** Colyseus passes views of a buffer that it will use again, perhaps while this one still waits to be sent. */
  override raw(bytes: Uint8Array): void {
    this.connection.write(Buffer.from(bytes));
  }
}

/**
 * A Colyseus room that sees each frame first. Colyseus closes the socket, or ends the process, on a message
 * that it cannot read, so it is handed only its own frames, and the room's messages never reach it.
 */
export abstract class GuardedRoom<Auth, Options extends RoomOptions = RoomOptions> extends Room<Options> {
  override autoDispose = false;
  /** Whoever opens the room may set this, to hear when it has been empty for a while since `linger`. */
  onIdle: (() => void) | undefined;
  protected abstract readonly services: Services;
  #cancelLinger: Cancel | undefined;

  /** The client is about to be sent the room's state. A refusal that it throws closes the socket. */
  protected onAdmit(_visit: Visit<Auth>): void {}
  /** From now on it can be sent to. */
  protected onArrive(_visit: Visit<Auth>): void {}
  /** A refusal that it throws is the sender's answer. */
  protected abstract onReceive(visit: Visit<Auth>, message: Incoming): void;
  /** Also for one that never arrived. */
  protected abstract onDepart(visit: Visit<Auth>): void;

  /** Whether a frame is a well-formed input, in a room that has called `defineInput`. */
  protected isInput(_frame: Buffer): boolean {
    return false;
  }

  get isEmpty(): boolean {
    return this.clients.length === 0;
  }

  linger(): void {
    this.#cancelLinger?.();
    if (this.onIdle)
      this.#cancelLinger = this.services.clock.after(LINGER_MS, () => this.isEmpty && this.onIdle?.());
  }

  close(why: Refusal): void {
    this.onIdle = undefined;
    this.#cancelLinger?.();
    for (const client of this.clients) (client as unknown as GuardedClient).connection.close(why);
    // The goodbyes are on their way, and a client that has stopped reading must not hold up the host.
    this.disconnect().catch(() => {});
  }

  override onJoin(joined: object): void {
    const client = joined as GuardedClient & Visit<Auth>;
    const giveUp = (): void =>
      client.connection.close(refusal("unavailable", "The join was not confirmed in time."));
    client.cancelHandshake = this.services.clock.after(HANDSHAKE_MS, giveUp);
    client.ref.on("frame", (frame: Buffer) => {
      try {
        this.#read(client, frame);
      } catch (error) {
        client.connection.send({ type: "refused", body: asRefusal(error, this.services.log).toJSON() });
      }
    });
  }

  override onLeave(left: object): void {
    const client = left as GuardedClient & Visit<Auth>;
    client.cancelHandshake?.();
    this.onDepart(client);
    if (this.isEmpty) this.linger();
  }

  override onUncaughtException(error: RoomException): void {
    // The exception itself holds the room's options, and so a match's secret.
    this.services.log.error({ err: error.cause, room: this.roomName }, "unexpected error in a room");
  }

  #read(client: GuardedClient & Visit<Auth>, frame: Buffer): void {
    const { limits, clock } = this.services;
    const socket = client.ref;
    if (socket.readyState !== socket.OPEN || client.state === ClientState.LEAVING) return;
    const now = clock.now();
    if (!client.messages.tryTake(now)) return client.connection.close(client.messages.refusal(now));
    if (frame.length > limits.socketMessageBytes)
      throw refusal("too-large", `A message can have at most ${limits.socketMessageBytes} bytes.`);

    const isJoining = client.state === ClientState.JOINING;
    if (isJoining && frame[0] === Protocol.JOIN_ROOM) return this.#confirmJoin(client, frame);
    if (isForColyseus(frame) || this.isInput(frame)) return socket.passOn(frame);
    const message = decodeMessage(frame);
    if (!message) throw refusal("bad-request", "That is not a message. Use the SDK's room.send.");
    if (message.type === "sync" && !client.syncs.tryTake(now)) throw client.syncs.refusal(now);
    if (!isJoining) this.onReceive(client, message);
  }

  #confirmJoin(client: GuardedClient & Visit<Auth>, frame: Buffer): void {
    client.cancelHandshake?.();
    try {
      this.onAdmit(client);
      client.ref.passOn(frame);
      this.onArrive(client);
    } catch (error) {
      client.connection.close(asRefusal(error, this.services.log));
    }
  }
}
