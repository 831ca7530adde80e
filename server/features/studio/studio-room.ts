import { type Client, ClientState, Protocol } from "@colyseus/core";

import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { PALETTE, SEAT_COLOURS } from "../../../shared/scenes/palette.ts";
import {
  MOST_SOCKET_UPDATE_BYTES,
  type Peer,
  type StudioMessages,
} from "../../../shared/features/studio/protocol.ts";
import type { Cancel } from "../../base/clock.ts";
import type { Outgoing } from "../../rooms/feed.ts";
import { GuardedRoom } from "../../transport/guarded-room.ts";
import type { GuardedSocket } from "../../transport/guarded-client.ts";
import { asRefusal, type Services } from "../../rooms/services.ts";
import type { Draft } from "./draft.ts";
import { readPresence } from "./presence.ts";

export interface StudioRoomOptions {
  services: Services;
  draft: Draft;
  emptied(): void;
}

interface Visit {
  socket: GuardedSocket;
  /** There is none until the client has confirmed its join. */
  peer: Peer | null;
  forget: Cancel;
}

/** Carries one draft's updates, and its editors' cursors. A reservation is given only for the editor link. */
export class StudioRoom extends GuardedRoom {
  override autoDispose = false;
  #options!: StudioRoomOptions;
  readonly #visits = new Map<Client, Visit>();

  override onCreate({ studio }: { studio: StudioRoomOptions }): void {
    this.#options = studio;
    studio.draft.listener = {
      status: (status) => this.#tellAll("status", status),
      update: (update, from) =>
        update.length > MOST_SOCKET_UPDATE_BYTES
          ? this.#tellAll("behind", null, from)
          : this.#tellAll("update", update, from),
    };
  }

  override onJoin(client: Client): void {
    const { services } = this.#options;
    const { socket, cancelHandshake: forget } = this.guard(client);
    // An empty room's draft does not follow the disk.
    if (this.isEmpty)
      this.#options.draft.look().catch((error: unknown) => socket.close(asRefusal(error, services.log)));
    this.#visits.set(client, { socket, peer: null, forget });
  }

  override onLeave(client: Client): void {
    this.#visits.get(client)?.forget();
    this.#visits.delete(client);
    this.#tellAll("gone", client.sessionId);
    if (this.isEmpty) this.#options.emptied();
  }

  protected get services(): Services {
    return this.#options.services;
  }

  get isEmpty(): boolean {
    return this.#visits.size === 0;
  }

  get peers(): Peer[] {
    return [...this.#visits.values()].flatMap(({ peer }) => peer ?? []);
  }

  requireSpace(): void {
    const { seats } = this.#options.services.limits;
    if (this.peers.length >= seats)
      throw refusal("full", `At most ${seats} people can edit one thing at once.`, 5);
  }

  close(why: Refusal): void {
    for (const { socket } of this.#visits.values()) socket.close(why);
    this.disconnect().catch(() => {});
  }

  protected onFrame(client: Client, frame: Buffer): void {
    const visit = this.#visits.get(client);
    if (!visit) return;
    const { socket, peer } = visit;
    const why = (error: unknown): Refusal => asRefusal(error, this.#options.services.log);
    try {
      const message = socket.read(frame);
      if (message === "colyseus") {
        const isJoining = frame[0] === Protocol.JOIN_ROOM && client.state === ClientState.JOINING;
        this.dispatch(client, frame);
        if (isJoining) this.#welcome(client, visit);
      } else if (!message || !peer) return;
      else if (message.type === "show") this.#show(peer, message.body);
      else if (message.type === "update" && message.body instanceof Uint8Array) {
        // After a failure the editor connects again, and offers all that the draft lacks.
        this.#options.draft.apply(Uint8Array.from(message.body), peer.id).then(
          () => tell(socket, "kept", null),
          (error: unknown) => socket.close(why(error)),
        );
      } else
        throw refusal(
          "bad-request",
          `The Studio takes update, with bytes, and show. It does not take this "${excerpt(String(message.type))}".`,
        );
    } catch (error) {
      if (peer) socket.send({ type: "refused", body: why(error).toJSON() });
      else socket.close(why(error));
    }
  }

  #welcome(client: Client, visit: Visit): void {
    visit.forget();
    this.requireSpace();
    const others = this.peers;
    const uses = (colour: string): number => others.filter((other) => other.colour === colour).length;
    const colour = SEAT_COLOURS.map((name): string => PALETTE[name]).reduce((a, b) =>
      uses(b) < uses(a) ? b : a,
    );
    visit.peer = { id: client.sessionId, name: (client.auth as { name: string }).name, colour, presence: {} };
    tell(visit.socket, "status", this.#options.draft.status);
    for (const other of others) tell(visit.socket, "peer", other);
    tell(visit.socket, "hello", null);
    this.#tellAll("peer", visit.peer, client.sessionId);
  }

  #show(peer: Peer, body: unknown): void {
    peer.presence = readPresence(body);
    this.#tellAll("peer", peer, peer.id);
  }

  #tellAll<Type extends keyof StudioMessages>(
    type: Type,
    body: StudioMessages[Type],
    except?: unknown,
  ): void {
    for (const { socket, peer } of this.#visits.values())
      if (peer && peer.id !== except) tell(socket, type, body);
  }
}

function tell<Type extends keyof StudioMessages>(
  socket: GuardedSocket,
  type: Type,
  body: StudioMessages[Type],
): void {
  socket.send({ type, body } as Outgoing);
}
