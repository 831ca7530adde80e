import { Client, type Room } from "@colyseus/sdk";
import type { ClientMessages, RoomFacts, ServerMessages } from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import { readFacts, RoomState } from "../../shared/core/room-state.ts";
import { type Api, asOffline, OFFLINE, problemOf } from "./api.ts";
import { reserve } from "./reservations.ts";

const HEARTBEAT_MS = 2000;
/** Counted in beats and not in seconds, since a hidden tab's timers run late. */
const SILENT_BEATS = 4;

export type Incoming = {
  [Type in keyof ServerMessages]: { type: Type; body: ServerMessages[Type] };
}[keyof ServerMessages];

export interface LinkListener {
  facts(facts: RoomFacts): void;
  message(message: Incoming): void;
  /** Called once, and nothing is called after it. */
  lost(why: RefusalJson): void;
}

/** One attempt to be connected to a room: a reservation, then a socket, for as long as that lives. */
export class Link {
  #listener: LinkListener | null;
  #room: Room<unknown, RoomState> | null = null;
  #silentBeats = 0;
  readonly #heartbeat: ReturnType<typeof setInterval>;

  constructor(api: Api, code: string, token: string | undefined, listener: LinkListener) {
    this.#listener = listener;
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    this.#open(api, code, token).catch((error: unknown) => this.#lose(problemOf(error)));
  }

  send<Type extends keyof ClientMessages>(type: Type, body: ClientMessages[Type]): void {
    if (this.#room?.connection.isOpen) this.#room.send(type as string, body);
  }

  close(): void {
    this.#listener = null;
    clearInterval(this.#heartbeat);
    this.#room?.connection.close();
    this.#room = null;
  }

  async #open(api: Api, code: string, token: string | undefined): Promise<void> {
    const reservation = await reserve(api, code, token);
    if (!this.#listener) return;
    this.#silentBeats = 0;
    const room = await new Client(`${api.base}ws`)
      .consumeSeatReservation(reservation, RoomState)
      .catch(asOffline);
    // The SDK's own reconnection gives up early, and its token dies with the server's process.
    room.reconnection.enabled = false;
    room.onMessage("*", (type, body: unknown) => this.#receive({ type, body } as Incoming));
    room.onStateChange((state) => this.#listener?.facts(readFacts(state)));
    room.onLeave(() => this.#lose(OFFLINE));
    this.#room = room;
    if (!this.#listener) this.close();
  }

  #receive(message: Incoming): void {
    this.#silentBeats = 0;
    if (message.type === "bye") this.#lose(message.body);
    else this.#listener?.message(message);
  }

  /** When the Wi-Fi drops, a socket stays "open" for minutes. Only silence shows that it is dead. */
  #beat(): void {
    if (++this.#silentBeats > SILENT_BEATS) this.#lose(OFFLINE);
    else this.#room?.ping(() => (this.#silentBeats = 0));
  }

  #lose(why: RefusalJson): void {
    const listener = this.#listener;
    this.close();
    listener?.lost(why);
  }
}
