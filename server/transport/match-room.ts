import type { Listing, RoomFacts } from "../../shared/core/protocol.ts";
import { RoomState, writeFacts } from "../../shared/core/room-state.ts";
import { LONGEST_TIMER_MS } from "../base/clock.ts";
import { listingOf } from "../rooms/facts.ts";
import type { Visitor } from "../rooms/identity.ts";
import { LiveRoom, type Transport } from "../rooms/live-room.ts";
import type { LoadedMatch } from "../rooms/loaded-match.ts";
import type { Services } from "../rooms/services.ts";
import type { ClaimedRoom } from "../store/store.ts";
import { GuardedRoom, type Visit } from "./guarded-room.ts";
import { LeanSerializer } from "./colyseus-internals.ts";
import type { Incoming } from "./messages.ts";
import { uncorkAll } from "./socket-writer.ts";

export interface MatchRoomOptions {
  services: Services;
  claimed: ClaimedRoom;
  match: LoadedMatch;
  onClosed: () => void;
}

/** The one Colyseus room for every game. It carries a `LiveRoom`: facts as schema state, the rest as messages. */
export class MatchRoom
  extends GuardedRoom<Visitor, { state: RoomState; metadata: { listing: Listing | null } }>
  implements Transport
{
  override state = new RoomState();
  /** Patches go out when the gate opens. `null` would start a 60 Hz timer for each room instead. */
  override patchRate = LONGEST_TIMER_MS;
  live!: LiveRoom;
  protected services!: Services;
  #onClosed!: () => void;
  #code = "";

  override onCreate({ services, claimed, match, onClosed }: MatchRoomOptions): void {
    this.services = services;
    this.#onClosed = onClosed;
    this.#code = claimed.room.code;
    this.live = new LiveRoom(services, claimed, match, this);
  }

  override setSerializer(): void {
    super.setSerializer(new LeanSerializer());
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

  flush(): void {
    uncorkAll();
  }

  closed(): void {
    this.#onClosed();
    void this.disconnect();
  }

  protected override onArrive({ connection, auth }: Visit<Visitor>): void {
    this.live.arrive(connection, auth);
  }

  protected onReceive({ connection }: Visit<Visitor>, { type, body }: Incoming): void {
    this.live.receive(connection, type, body);
  }

  protected onDepart({ connection }: Visit<Visitor>): void {
    this.live.depart(connection);
  }
}
