import { Decoder, type Schema } from "@colyseus/schema";
import { pack, unpackMultiple } from "msgpackr";
import type { Reservation } from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import { OFFLINE, problemOf } from "./api.ts";

const HEARTBEAT_MS = 2000;
/** Counted in beats and not in seconds, since a hidden tab's timers run late. */
const SILENT_BEATS = 4;

/** The first byte of Colyseus's frames, as docs/reference/protocol.md gives it. Its SDK would add a quarter to the size of "parea/net". */
const [JOIN, MESSAGE, STATE, PATCH, PING] = [10, 13, 14, 15, 18];
const CODE_BITS = 0x1f;
/** In a room that takes Colyseus's own inputs, this bit says that two numbers of four bytes come before a state. */
const TIMED = 0x80;

export type MessageOf<Messages> = {
  [Type in keyof Messages]: { type: Type; body: Messages[Type] };
}[keyof Messages];

export interface LinkListener<Messages> {
  message(message: MessageOf<Messages>): void;
  /** The room's state has changed. */
  changed?(): void;
  /** Called once, and nothing is called after it. */
  lost(why: RefusalJson): void;
}

/** One attempt to be connected to a room of any kind: a reservation, then a socket, for as long as that lives. */
export class Link<Heard, Said> {
  #listener: LinkListener<Heard> | null;
  #socket: WebSocket | null = null;
  #hasJoined = false;
  #silentBeats = 0;
  readonly #decoder: Decoder | undefined;
  readonly #heartbeat: ReturnType<typeof setInterval>;

  /** The room's state is decoded into `state`. */
  constructor(
    base: string,
    reservation: Promise<Reservation>,
    listener: LinkListener<Heard>,
    state?: Schema,
  ) {
    this.#listener = listener;
    this.#decoder = state && new Decoder(state);
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    reservation
      .then((seat) => this.#open(base, seat))
      .catch((error: unknown) => this.#lose(problemOf(error)));
  }

  get isOpen(): boolean {
    return this.#hasJoined && this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Does nothing unless it is open. */
  send<Type extends keyof Said>(type: Type, body: Said[Type]): void {
    if (!this.isOpen) return;
    const [head, rest] = [[MESSAGE, ...pack(type)], pack(body)];
    const frame = new Uint8Array(head.length + rest.length);
    frame.set(head);
    frame.set(rest, head.length);
    this.#socket?.send(frame);
  }

  close(): void {
    this.#listener = null;
    clearInterval(this.#heartbeat);
    this.#socket?.close();
    this.#socket = null;
  }

  #open(base: string, { publicAddress, processId, roomId, sessionId }: Reservation): void {
    if (!this.#listener) return;
    this.#silentBeats = 0;
    const { protocol, host, pathname } = new URL(base);
    const server = `${protocol.replace("http", "ws")}//${publicAddress ?? `${host}${pathname}ws`}`;
    const socket = (this.#socket = new WebSocket(
      `${server}/${processId}/${roomId}?sessionId=${sessionId}&skipHandshake=true`,
    ));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => this.#receive(new Uint8Array(data as ArrayBuffer)));
    for (const end of ["close", "error"]) socket.addEventListener(end, () => this.#lose(OFFLINE));
  }

  #receive(frame: Uint8Array): void {
    if (!this.#listener) return;
    this.#silentBeats = 0;
    const [first = 0] = frame;
    const code = first & CODE_BITS;
    if (code === JOIN) {
      this.#hasJoined = true;
      this.#socket?.send(Uint8Array.of(JOIN));
    } else if ((code === STATE || code === PATCH) && this.#decoder) {
      this.#decoder.decode(frame, { offset: first & TIMED ? 9 : 1 });
      this.#listener.changed?.();
    } else if (code === MESSAGE) {
      const [type, body] = unpackMultiple(frame.subarray(1)) as unknown[];
      if (type === "bye") this.#lose(body as RefusalJson);
      else this.#listener.message({ type, body } as MessageOf<Heard>);
    }
  }

  /** When the Wi-Fi drops, a socket stays "open" for minutes. Only silence shows that it is dead. */
  #beat(): void {
    if (++this.#silentBeats > SILENT_BEATS) this.#lose(OFFLINE);
    else if (this.isOpen) this.#socket?.send(Uint8Array.of(PING));
  }

  #lose(why: RefusalJson): void {
    const listener = this.#listener;
    this.close();
    listener?.lost(why);
  }
}
