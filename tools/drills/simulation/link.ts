import { OFFLINE } from "../../../client/net/api.ts";
import type { RoomListener } from "../../../client/net/network.ts";
import { type RefusalJson, Refusal } from "../../../shared/core/refusal.ts";
import { admit } from "../../../server/rooms/connection-commands.ts";
import type { Connection, Outgoing } from "../../../server/rooms/connection.ts";
import { type Visitor, visitorOf, withTicket } from "../../../server/rooms/identity.ts";
import type { Carried, SimulatedProcess } from "./process.ts";
import type { Lane, Scheduler } from "./scheduler.ts";

/** Both ends of one attempt to connect: a reservation, then a socket that keeps its frames in order. */
export class SimulatedLink {
  readonly #scheduler: Scheduler;
  readonly #up: Lane;
  readonly #down: Lane;
  #listener: RoomListener | null;
  /** The server's end, while it is open. */
  #room: Carried | null = null;
  #process: SimulatedProcess | undefined;
  #isCut = false;
  readonly #connection: Connection = {
    send: (message) => this.#toClient(message),
    close: (why) => {
      if (this.#room) this.#scheduler.put(this.#down, () => this.#isCut || this.#lose(why));
      this.#socket.hangUp();
    },
  };
  readonly #socket: Parameters<Carried["sockets"]["add"]>[0] = {
    show: (facts) => this.#deliver((listener) => listener.facts(facts)),
    hangUp: () => {
      this.#scheduler.put(this.#down, () => this.#lose(OFFLINE));
      this.#scheduler.put(this.#up, () => this.#leave());
    },
  };

  constructor(scheduler: Scheduler, name: string, listener: RoomListener) {
    this.#scheduler = scheduler;
    this.#listener = listener;
    this.#up = scheduler.lane(`${name} to the server`);
    this.#down = scheduler.lane(`the server to ${name}`);
  }

  open(host: () => SimulatedProcess, code: string, token: string | undefined): void {
    const visitor = visitorOf({ token, address: "127.0.0.1", guest: undefined }, code);
    this.#scheduler.put(this.#up, () => {
      const process = host();
      process.connecting.add(this);
      void this.#reserve(process, code, visitor)
        .catch((why: unknown) =>
          this.#scheduler.put(this.#down, () => this.#lose(why instanceof Refusal ? why : OFFLINE)),
        )
        .finally(() => process.connecting.delete(this));
    });
  }

  send(type: string, body: unknown): void {
    // Readings of the clock carry the real time, and change nothing.
    if (type !== "clock") this.#toServer((room) => room.live.receive(this.#connection, type, body));
  }

  /** What the client has sent is still on its way, and may come after all that its next link sends. */
  close(): void {
    this.#listener = null;
    this.#scheduler.put(this.#up, () => this.#leave());
  }

  /** What is on its way is lost. Each end finds out in its own time. */
  cut(): void {
    this.#isCut = true;
    this.#socket.hangUp();
  }

  /** The client's heartbeat gives up on a link that is only slow. */
  giveUp(): void {
    this.#up.weight = 1;
    this.#lose(OFFLINE);
  }

  async #reserve(process: SimulatedProcess, code: string, visitor: Visitor): Promise<void> {
    const room = await process.find(code);
    await room.live.run(() => admit(room.live, visitor));
    const reserved = withTicket(visitor);
    this.#process = process;
    this.#scheduler.put(this.#down, () => {
      if (!this.#listener || this.#isCut || process.isDead || room.isClosed) return this.#lose(OFFLINE);
      this.#room = room;
      room.sockets.add(this.#socket);
      this.#toServer(() => {
        if (room.facts) this.#socket.show(room.facts);
        room.live.arrive(this.#connection, reserved);
      });
    });
  }

  #toServer(take: (room: Carried) => void): void {
    this.#scheduler.put(
      this.#up,
      () => this.#room && !this.#isCut && !this.#process?.isDead && take(this.#room),
    );
  }

  #toClient({ type, body }: Outgoing): void {
    const copy = type === "snapshot" ? body : (JSON.parse(JSON.stringify(body)) as unknown);
    this.#deliver((listener) => listener.message({ type, body: copy } as Outgoing));
  }

  #deliver(take: (listener: RoomListener) => void): void {
    if (!this.#room || !this.#listener || this.#process?.isDead) return;
    this.#scheduler.put(this.#down, () => this.#listener && !this.#isCut && take(this.#listener));
  }

  #leave(): void {
    const room = this.#room;
    this.#room = null;
    room?.sockets.delete(this.#socket);
    if (room && !this.#process?.isDead) room.live.depart(this.#connection);
  }

  #lose(why: RefusalJson): void {
    const listener = this.#listener;
    if (!listener) return;
    this.close();
    listener.lost(why);
  }
}
