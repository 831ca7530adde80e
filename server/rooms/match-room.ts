import { type Client, ClientState, Room, type RoomException } from "@colyseus/core";
import type { Listing, RoomFacts } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { RoomState, writeFacts } from "../../shared/core/room-state.ts";
import { type Cancel, LONGEST_TIMER_MS } from "../clock.ts";
import type { ClaimedRoom } from "../store/store.ts";
import { arrive, depart, receive } from "./connections.ts";
import { listingOf } from "./facts.ts";
import { GuardedSocket, type socketRates } from "./guarded-socket.ts";
import type { Visitor } from "./identity.ts";
import { LeanSerializer } from "./lean-serializer.ts";
import { LiveRoom, type Venue } from "./live-room.ts";
import type { LoadedMatch } from "./loaded-match.ts";
import { asRefusal, type Services } from "./services.ts";

const HANDSHAKE_MS = 15_000;

export interface MatchRoomOptions {
  services: Services;
  claimed: ClaimedRoom;
  match: LoadedMatch;
  rates: ReturnType<typeof socketRates>;
  onClosed: () => void;
}

/** The one Colyseus room for every game. It carries a `LiveRoom`: facts as schema state, the rest as messages. */
export class MatchRoom
  extends Room<{ state: RoomState; metadata: { listing: Listing | null } }>
  implements Venue
{
  override state = new RoomState();
  /** The live room decides when it is idle, since seats played over HTTP count too. */
  override autoDispose = false;
  /** Patches go out when the gate opens. `null` would start a 60 Hz timer for each room instead. */
  override patchRate = LONGEST_TIMER_MS;
  live!: LiveRoom;
  #options!: Omit<MatchRoomOptions, "claimed" | "match">;
  #code = "";
  readonly #sockets = new Map<Client, { socket: GuardedSocket; cancelHandshake: Cancel | null }>();

  override onCreate({ claimed, match, ...options }: MatchRoomOptions): void {
    this.#options = options;
    this.#code = claimed.room.code;
    // Colyseus has no hook in front of its dispatch, so this takes the place of the private method.
    const dispatch = this["_onMessage"] as (client: Client, frame: Buffer) => void;
    this["_onMessage"] = (client: Client, frame: Buffer) => this.#onFrame(client, frame, dispatch);
    this.live = new LiveRoom(options.services, claimed, match, this);
  }

  override setSerializer(): void {
    super.setSerializer(new LeanSerializer());
  }

  override onJoin(client: Client): void {
    const { services, rates } = this.#options;
    const socket = new GuardedSocket(client, services, rates);
    const giveUp = (): void => socket.close(refusal("unavailable", "The join was not confirmed in time."));
    this.#sockets.set(client, { socket, cancelHandshake: services.clock.after(HANDSHAKE_MS, giveUp) });
  }

  override onLeave(client: Client): void {
    const known = this.#sockets.get(client);
    if (!known) return;
    this.#sockets.delete(client);
    known.cancelHandshake?.();
    depart(this.live, known.socket);
  }

  override onUncaughtException(error: RoomException): void {
    // The exception itself holds the room's options, and so the match's secret.
    this.#options.services.log.error({ err: error.cause }, "unexpected error in a room");
  }

  show(facts: RoomFacts): void {
    writeFacts(this.state, facts);
    this.broadcastPatch();
    const listing = listingOf(this.#code, facts);
    if (this.metadata && JSON.stringify(listing) === JSON.stringify(this.metadata.listing)) return;
    this.setMatchmaking({ metadata: { listing }, private: listing === null }).catch((error: unknown) =>
      this.#options.services.log.warn({ err: error }, "could not list a room"),
    );
  }

  closed(): void {
    this.#options.onClosed();
    void this.disconnect();
  }

  #onFrame(client: Client, frame: Buffer, dispatch: (client: Client, frame: Buffer) => void): void {
    const known = this.#sockets.get(client);
    if (!known) return;
    try {
      const message = known.socket.read(frame);
      if (message === "colyseus") dispatch.call(this, client, frame);
      else if (message) receive(this.live, known.socket, message.type, message.body);

      // Only a client that has confirmed its join can be sent to; until then Colyseus would queue without bound.
      if (known.cancelHandshake && client.state === ClientState.JOINED) {
        known.cancelHandshake();
        known.cancelHandshake = null;
        arrive(this.live, known.socket, client.auth as Visitor);
      }
    } catch (error) {
      known.socket.send({ type: "refused", body: asRefusal(error, this.#options.services.log).toJSON() });
    }
  }
}
