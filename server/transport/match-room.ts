import { type Client, ClientState } from "@colyseus/core";
import type { Listing, RoomFacts } from "../../shared/core/protocol.ts";
import { RoomState, writeFacts } from "../../shared/core/room-state.ts";
import { type Cancel, LONGEST_TIMER_MS } from "../base/clock.ts";
import type { ClaimedRoom } from "../store/store.ts";
import { arrive, depart, receive } from "../rooms/connections.ts";
import { listingOf } from "../rooms/facts.ts";
import { GuardedRoom } from "./guarded-room.ts";
import type { GuardedSocket } from "./guarded-client.ts";
import type { Visitor } from "../rooms/identity.ts";
import { LeanSerializer } from "./lean-serializer.ts";
import { LiveRoom, type Venue } from "../rooms/live-room.ts";
import type { LoadedMatch } from "../rooms/loaded-match.ts";
import { asRefusal, type Services } from "../rooms/services.ts";

export interface MatchRoomOptions {
  services: Services;
  claimed: ClaimedRoom;
  match: LoadedMatch;
  onClosed: () => void;
}

/** The one Colyseus room for every game. It carries a `LiveRoom`: facts as schema state, the rest as messages. */
export class MatchRoom
  extends GuardedRoom<{ state: RoomState; metadata: { listing: Listing | null } }>
  implements Venue
{
  override state = new RoomState();
  /** The live room decides when it is idle, since seats played over HTTP count too. */
  override autoDispose = false;
  /** Patches go out when the gate opens. `null` would start a 60 Hz timer for each room instead. */
  override patchRate = LONGEST_TIMER_MS;
  live!: LiveRoom;
  protected services!: Services;
  #onClosed!: () => void;
  #code = "";
  readonly #sockets = new Map<Client, { socket: GuardedSocket; cancelHandshake: Cancel | null }>();

  override onCreate({ services, claimed, match, onClosed }: MatchRoomOptions): void {
    this.services = services;
    this.#onClosed = onClosed;
    this.#code = claimed.room.code;
    this.live = new LiveRoom(services, claimed, match, this);
  }

  override setSerializer(): void {
    super.setSerializer(new LeanSerializer());
  }

  override onJoin(client: Client): void {
    this.#sockets.set(client, this.guard(client));
  }

  override onLeave(client: Client): void {
    const known = this.#sockets.get(client);
    if (!known) return;
    this.#sockets.delete(client);
    known.cancelHandshake?.();
    depart(this.live, known.socket);
  }

  show(facts: RoomFacts): void {
    writeFacts(this.state, facts);
    this.broadcastPatch();
    const listing = listingOf(this.#code, facts);
    if (this.metadata && JSON.stringify(listing) === JSON.stringify(this.metadata.listing)) return;
    this.setMatchmaking({ metadata: { listing }, private: listing === null }).catch((error: unknown) =>
      this.services.log.warn({ err: error }, "could not list a room"),
    );
  }

  closed(): void {
    this.#onClosed();
    void this.disconnect();
  }

  protected onFrame(client: Client, frame: Buffer): void {
    const known = this.#sockets.get(client);
    if (!known) return;
    try {
      const message = known.socket.read(frame);
      if (message === "colyseus") this.dispatch(client, frame);
      else if (message) receive(this.live, known.socket, message.type, message.body);

      // Only a client that has confirmed its join can be sent to; until then Colyseus would queue without bound.
      if (known.cancelHandshake && client.state === ClientState.JOINED) {
        known.cancelHandshake();
        known.cancelHandshake = null;
        arrive(this.live, known.socket, client.auth as Visitor);
      }
    } catch (error) {
      known.socket.send({ type: "refused", body: asRefusal(error, this.services.log).toJSON() });
    }
  }
}
