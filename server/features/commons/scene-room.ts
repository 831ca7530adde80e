import { type Client, ClientState, Protocol } from "@colyseus/core";
import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { UPDATES_A_SECOND } from "../../../shared/scenes/ground.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import {
  PATCH_MS,
  Push,
  Walker,
  type CommonsMessages,
  CommonsState,
} from "../../../shared/features/commons/protocol.ts";
import type { RateLimiter } from "../../base/rate-limiter.ts";
import type { Cancel } from "../../base/clock.ts";
import type { LoadedScene } from "../content/scenes.ts";
import { GuardedRoom } from "../../transport/guarded-room.ts";
import type { GuardedSocket } from "../../transport/guarded-client.ts";
import type { Incoming } from "../../transport/messages.ts";
import { LeanSerializer } from "../../transport/lean-serializer.ts";
import { asRefusal, type Services } from "../../rooms/services.ts";
import { isPush, readWish } from "./messages.ts";
import { groundOf, Walk } from "./walk.ts";

const NOTE_PLACES_MS = 5000;
/** As many as a client keeps for replaying. */
const INPUTS_KEPT = 64;

/** Whoever a reservation is for. */
export interface Arrival {
  /** A hash of their browser's key. */
  key: string;
  address: string;
  name: string;
  look: number;
  at: Point;
  ticket: number;
}

/** What a scene's room asks of the world around it. */
export interface Surroundings {
  services: Services;
  rates: Record<"chat" | "requests", RateLimiter<string>>;
  seed: string;
  time(): number;
  /** The newest reservation is the walker: this ends an older one's connection, or refuses. */
  arrived(arrival: Arrival, end: (why: Refusal) => void): () => void;
  note(key: string, scene: string, at: Point): void;
  /** Where an entrance leads. Refuses if nobody can go there now. */
  beyond(entrance: Bound & { kind: "entrance" }): Promise<{ scene: string; at: Point }>;
  /** The code of the room behind a door. */
  table(
    scene: string,
    door: Bound & { kind: "door" },
    address: string,
    over: string | undefined,
  ): Promise<string>;
  emptied(): void;
}

interface Visit {
  client: Client;
  socket: GuardedSocket;
  arrival: Arrival;
  /** Until the client has confirmed its join, and after it has gone on or been sent off, there is none. */
  walker: Walker | null;
  forget: Cancel;
}

/** One scene, and the people walking in it: inputs in at a fixed rate, positions out as schema state. */
export class SceneRoom extends GuardedRoom<{ state: CommonsState; input: Push }> {
  override state = new CommonsState();
  override inputs = this.defineInput(Push, { bufferMaxSize: INPUTS_KEPT });
  override patchRate = PATCH_MS;
  /** The world closes it a while after the last has left, since they may only have stepped next door. */
  override autoDispose = false;
  #around!: Surroundings;
  #walk!: Walk<Walker>;
  readonly #visits = new Map<Client, Visit>();

  override onCreate({ around, loaded }: { around: Surroundings; loaded: LoadedScene }): void {
    this.#around = around;
    this.#walk = new Walk(groundOf(loaded), (walker, bound) => this.#entered(walker, bound));
    const { name: scene, revision } = loaded.bundle;
    this.clock.tick();
    this.state.assign({ scene, revision, seed: around.seed, epoch: around.time() - this.clock.elapsedTime });
    this.setFixedTimestep(() => this.#update(), UPDATES_A_SECOND);
    this.clock.setInterval(() => this.#visits.forEach((visit) => this.#note(visit)), NOTE_PLACES_MS);
  }

  override setSerializer(): void {
    super.setSerializer(new LeanSerializer());
  }

  override onJoin(client: Client): void {
    const { socket, cancelHandshake: forget } = this.guard(client);
    this.#visits.set(client, { client, socket, arrival: client.auth as Arrival, walker: null, forget });
  }

  override onLeave(client: Client): void {
    const visit = this.#visits.get(client);
    if (!visit) return;
    this.#takeOff(visit);
    this.#visits.delete(client);
    if (this.#visits.size === 0) this.#around.emptied();
  }

  protected get services(): Services {
    return this.#around.services;
  }

  get isEmpty(): boolean {
    return this.#visits.size === 0;
  }

  /** Refuses if one more walker would be too many. Somebody who is here already only takes their own place. */
  requireSpace(key?: string): void {
    const { seats } = this.#around.services.limits;
    const others = [...this.#visits.values()].filter((visit) => visit.walker && visit.arrival.key !== key);
    if (others.length < seats) return;
    const title = this.#walk.ground.scene.title ?? this.state.scene;
    throw refusal("full", `${excerpt(title)} is full: a scene takes ${seats} players.`, 5);
  }

  /** The scene's files have changed. */
  change(loaded: LoadedScene): void {
    if (loaded.bundle.revision === this.state.revision) return;
    this.#walk.ground = groundOf(loaded);
    this.state.revision = loaded.bundle.revision;
    this.broadcastPatch();
  }

  close(why: Refusal): void {
    for (const visit of this.#visits.values()) this.#sendOff(visit, why);
    // The goodbyes are on their way, and a client that has stopped reading must not hold up the host.
    this.disconnect().catch(() => {});
  }

  #update(): void {
    for (const { client, walker } of this.#visits.values()) {
      if (walker) this.#walk.update(walker, this.inputs.get(client.sessionId), this.clock.elapsedTime);
    }
  }

  protected onFrame(client: Client, frame: Buffer): void {
    const visit = this.#visits.get(client);
    if (!visit) return;
    try {
      if (isPush(frame) && visit.socket.tryCount()) return this.dispatch(client, frame);
      const message = visit.socket.read(frame);
      if (message === "colyseus") {
        if (frame[0] === Protocol.JOIN_ROOM && client.state === ClientState.JOINING && !this.#putOn(visit))
          return;
        this.dispatch(client, frame);
      } else if (message && visit.walker) this.#receive(visit, visit.walker, message);
    } catch (error) {
      this.#refuse(visit, error);
    }
  }

  #putOn(visit: Visit): boolean {
    const { key, name, look, at } = visit.arrival;
    visit.forget();
    try {
      this.requireSpace(key);
      visit.forget = this.#around.arrived(visit.arrival, (why) => this.#sendOff(visit, why));
    } catch (error) {
      visit.socket.close(error as Refusal);
      return false;
    }

    visit.walker = new Walker({ name, look, x: at.x, y: at.y });
    this.#walk.add(visit.walker, this.clock.elapsedTime);
    this.state.walkers.set(visit.client.sessionId, visit.walker);
    this.#note(visit);
    return true;
  }

  #takeOff(visit: Visit): void {
    this.#note(visit);
    visit.forget();
    if (!visit.walker) return;
    this.#walk.remove(visit.walker);
    this.state.walkers.delete(visit.client.sessionId);
    visit.walker = null;
  }

  #sendOff(visit: Visit, why: Refusal): void {
    this.#takeOff(visit);
    visit.socket.close(why);
  }

  #note({ arrival, walker }: Visit): void {
    if (walker) this.#around.note(arrival.key, this.state.scene, walker);
  }

  #receive(visit: Visit, walker: Walker, message: Incoming): void {
    const { rates, services } = this.#around;
    (message.type === "say" ? rates.chat : rates.requests).take(visit.arrival.key, services.clock.now());
    const wish = readWish(message, services.limits.chatCharacters);
    if (wish.type === "say")
      this.#tellAll("said", { walker: visit.client.sessionId, name: walker.name, text: wish.text });
    else if (wish.type === "look") walker.look = wish.look;
    else this.#knock(visit, walker, wish.over);
  }

  #knock(visit: Visit, walker: Walker, over: string | undefined): void {
    const door = this.#walk.boundsOf(walker).find((bound) => bound.kind === "door");
    if (!door) throw refusal("bad-request", "Step up to a table first.");
    this.#around.table(this.state.scene, door, visit.arrival.address, over).then(
      (code) => {
        this.#tell(visit, "table", { code });
        if (over === undefined)
          this.#tellAll("sat", { walker: visit.client.sessionId, name: walker.name, game: door.game });
      },
      (error: unknown) => this.#refuse(visit, error),
    );
  }

  #entered(walker: Walker, bound: Bound): void {
    if (bound.kind !== "entrance") return;
    const visit = [...this.#visits.values()].find((each) => each.walker === walker);
    if (!visit) return;
    this.#around.beyond(bound).then(
      ({ scene, at }) => {
        if (!visit.walker) return;
        this.#tell(visit, "onward", { scene });
        this.#sendOff(visit, refusal("unavailable", "You have gone through an entrance. Connect again."));
        this.#around.note(visit.arrival.key, scene, at);
      },
      (error: unknown) => this.#refuse(visit, error),
    );
  }

  #refuse(visit: Visit, error: unknown): void {
    visit.socket.send({ type: "refused", body: asRefusal(error, this.#around.services.log).toJSON() });
  }

  #tell<Type extends keyof CommonsMessages>(
    { client, walker }: Visit,
    type: Type,
    body: CommonsMessages[Type],
  ): void {
    if (walker) client.send(type as string, body);
  }

  #tellAll<Type extends keyof CommonsMessages>(type: Type, body: CommonsMessages[Type]): void {
    for (const visit of this.#visits.values()) this.#tell(visit, type, body);
  }
}
