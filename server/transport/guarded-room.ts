import { type Client, Room, type RoomException, type RoomOptions } from "@colyseus/core";
import { refusal } from "../../shared/core/refusal.ts";
import type { Cancel } from "../base/clock.ts";
import { GuardedSocket } from "./guarded-client.ts";
import type { Services } from "../rooms/services.ts";

const HANDSHAKE_MS = 15_000;

/** A Colyseus room that sees each frame first, and hands Colyseus only those that it chooses. */
export abstract class GuardedRoom<Options extends RoomOptions = RoomOptions> extends Room<Options> {
  /** Colyseus's own handling of a frame. */
  protected readonly dispatch: (client: Client, frame: Buffer) => void;
  protected abstract readonly services: Services;

  constructor() {
    super();
    // Colyseus has no hook in front of its dispatch, so `onFrame` takes the place of the private method.
    this.dispatch = this["_onMessage"] as typeof this.dispatch;
    // oxlint-disable-next-line typescript/unbound-method -- Colyseus binds it to the room for each client.
    this["_onMessage"] = this.onFrame;
  }

  override onUncaughtException(error: RoomException): void {
    // The exception itself holds the room's options, and so a match's secret.
    this.services.log.error({ err: error.cause, room: this.roomName }, "unexpected error in a room");
  }

  protected abstract onFrame(client: Client, frame: Buffer): void;

  /** The socket is closed after a while, unless its join has been confirmed and that is called off. */
  protected guard(client: Client): { socket: GuardedSocket; cancelHandshake: Cancel } {
    const { services } = this;
    const socket = new GuardedSocket(client, services);
    const giveUp = (): void => socket.close(refusal("unavailable", "The join was not confirmed in time."));
    return { socket, cancelHandshake: services.clock.after(HANDSHAKE_MS, giveUp) };
  }
}
