import { refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import {
  MOST_SOCKET_UPDATE_BYTES,
  type Peer,
  type StudioMessages,
} from "../../../shared/features/studio/protocol.ts";
import { PALETTE, SEAT_COLOURS } from "../../../shared/scenes/palette.ts";
import type { Outgoing } from "../../rooms/connection.ts";
import { asRefusal } from "../../rooms/errors.ts";
import type { Services } from "../../rooms/services.ts";
import { GuardedRoom, type Visit } from "../../transport/guarded-room.ts";
import type { Incoming } from "../../transport/messages.ts";
import type { Draft } from "./draft.ts";
import { readPresence } from "./presence.ts";

export interface StudioRoomOptions {
  services: Services;
  draft: Draft;
}

export interface Editor {
  name: string;
}

type Message = Outgoing<StudioMessages>;

/** Carries one draft's updates, and its editors' cursors. A reservation is given only for the editor link. */
export class StudioRoom extends GuardedRoom<Editor> {
  #options!: StudioRoomOptions;
  readonly #peers = new Map<Visit<Editor>, Peer>();

  override onCreate(options: StudioRoomOptions): void {
    this.#options = options;
    options.draft.listener = {
      status: (status) => this.#tellAll({ type: "status", body: status }),
      nameOf: (from) => this.peers.find(({ id }) => id === from)?.name,
      update: (update, from) =>
        this.#tellAll(
          update.length > MOST_SOCKET_UPDATE_BYTES
            ? { type: "behind", body: null }
            : { type: "update", body: update },
          from,
        ),
    };
  }

  get peers(): Peer[] {
    return [...this.#peers.values()];
  }

  requireSpace(): void {
    const { seats } = this.services.limits;
    if (this.#peers.size >= seats)
      throw refusal("full", `At most ${seats} people can edit one thing at once.`, 5);
  }

  protected get services(): Services {
    return this.#options.services;
  }

  protected override onArrive(visit: Visit<Editor>): void {
    const { draft } = this.#options;
    this.requireSpace();
    const others = this.peers;
    // An empty room's draft does not follow the disk.
    if (others.length === 0) draft.look().catch((error: unknown) => this.#sendOff(visit, error));
    const uses = (colour: string): number => others.filter((other) => other.colour === colour).length;
    const colour = SEAT_COLOURS.map((name): string => PALETTE[name]).reduce((a, b) =>
      uses(b) < uses(a) ? b : a,
    );
    const peer = { id: visit.sessionId, name: visit.auth.name, colour, presence: {} };
    tell(visit, { type: "status", body: draft.status });
    for (const other of others) tell(visit, { type: "peer", body: other });
    tell(visit, { type: "hello", body: null });
    this.#tellAll({ type: "peer", body: peer });
    this.#peers.set(visit, peer);
  }

  protected onReceive(visit: Visit<Editor>, { type, body }: Incoming): void {
    const peer = this.#peers.get(visit);
    if (!peer) return;
    if (type === "show") {
      peer.presence = readPresence(body);
      this.#tellAll({ type: "peer", body: peer }, peer.id);
    } else if (type === "update" && body instanceof Uint8Array) {
      // After a failure the editor connects again, and offers all that the draft lacks.
      this.#options.draft.apply(Uint8Array.from(body), peer.id, this.services.limits).then(
        () => tell(visit, { type: "kept", body: null }),
        (error: unknown) => this.#sendOff(visit, error),
      );
    } else {
      throw refusal(
        "bad-request",
        `The Studio takes update, with bytes, and show. It does not take this "${excerpt(type)}".`,
      );
    }
  }

  protected onDepart(visit: Visit<Editor>): void {
    this.#peers.delete(visit);
    this.#tellAll({ type: "gone", body: visit.sessionId });
  }

  #sendOff({ connection }: Visit<Editor>, error: unknown): void {
    connection.close(asRefusal(error, this.services.log));
  }

  #tellAll(message: Message, except?: unknown): void {
    for (const [visit, { id }] of this.#peers) if (id !== except) tell(visit, message);
  }
}

function tell({ connection }: Visit<Editor>, message: Message): void {
  connection.send(message);
}
