import { type Client, ClientState, Protocol, Room, type RoomException } from "@colyseus/core";
import { z } from "zod";
import { parse } from "../../shared/core/parse.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { excerpt, readLine } from "../../shared/core/text.ts";
import { UPDATES_A_SECOND } from "../../shared/scenes/ground.ts";
import type { Bound } from "../../shared/scenes/scene.ts";
import type { Point } from "../../shared/scenes/shapes.ts";
import {
  PATCH_MS,
  Push,
  Walker,
  type WorldMessages,
  WorldState,
} from "../../shared/scenes/world-protocol.ts";
import type { Allowance } from "../allowance.ts";
import type { Cancel } from "../clock.ts";
import type { LoadedScene } from "../content/scenes.ts";
import { GuardedSocket, type socketRates } from "../rooms/guarded-socket.ts";
import { LeanSerializer } from "../rooms/lean-serializer.ts";
import { asRefusal, type Services } from "../rooms/services.ts";
import { groundOf, Walk } from "./walk.ts";

const HANDSHAKE_MS = 15_000;
const NOTE_PLACES_MS = 5000;
/** As many as a client keeps for replaying. */
const INPUTS_KEPT = 64;

const SAY = z.object({ text: z.string() });
const LOOK = z.object({ look: z.int().min(0).max(255) });
const KNOCK = z.object({ over: z.string().max(32).optional() });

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
  rates: ReturnType<typeof socketRates> & Record<"chat" | "requests", Allowance<string>>;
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
export class WorldRoom extends Room<{ state: WorldState; input: Push }> {
  override state = new WorldState();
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
    // As in MatchRoom: Colyseus has no hook in front of its dispatch.
    const dispatch = this["_onMessage"] as (client: Client, frame: Buffer) => void;
    this["_onMessage"] = (client: Client, frame: Buffer) =>
      this.#onFrame(client, frame, () => dispatch.call(this, client, frame));
    this.setFixedTimestep(() => this.#update(), UPDATES_A_SECOND);
    this.clock.setInterval(() => this.#visits.forEach((visit) => this.#note(visit)), NOTE_PLACES_MS);
  }

  override setSerializer(): void {
    super.setSerializer(new LeanSerializer());
  }

  override onJoin(client: Client): void {
    const { services, rates } = this.#around;
    const socket = new GuardedSocket(client, services, rates);
    const forget = services.clock.after(HANDSHAKE_MS, () =>
      socket.close(refusal("unavailable", "The join was not confirmed in time.")),
    );
    this.#visits.set(client, { client, socket, arrival: client.auth as Arrival, walker: null, forget });
  }

  override onLeave(client: Client): void {
    const visit = this.#visits.get(client);
    if (!visit) return;
    this.#takeOff(visit);
    this.#visits.delete(client);
    if (this.#visits.size === 0) this.#around.emptied();
  }

  override onUncaughtException(error: RoomException): void {
    // The exception itself holds the room's options, which are not for a log.
    this.#around.services.log.error({ err: error.cause }, "unexpected error in a scene");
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

  #onFrame(client: Client, frame: Buffer, dispatch: () => void): void {
    const visit = this.#visits.get(client);
    if (!visit) return;
    const { services, rates } = this.#around;
    try {
      if (isPush(frame) && rates.messages.tryTake(client.sessionId, services.clock.now())) return dispatch();
      const message = visit.socket.read(frame);
      if (message === "colyseus") {
        if (frame[0] === Protocol.JOIN_ROOM && client.state === ClientState.JOINING && !this.#putOn(visit))
          return;
        dispatch();
      } else if (message && visit.walker) this.#receive(visit, visit.walker, message.type, message.body);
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

  #receive(visit: Visit, walker: Walker, type: unknown, body: unknown): void {
    const { rates, services } = this.#around;
    const { key, address } = visit.arrival;
    (type === "say" ? rates.chat : rates.requests).take(key, services.clock.now());
    if (type === "say") {
      const text = readLine(parse(SAY, body, "message").text, "A chat line", services.limits.chatCharacters);
      this.#tellAll("said", { walker: visit.client.sessionId, name: walker.name, text });
    } else if (type === "look") {
      walker.look = parse(LOOK, body, "message").look;
    } else if (type === "knock") {
      const door = this.#walk.boundsOf(walker).find((bound) => bound.kind === "door");
      if (!door) throw refusal("bad-request", "Step up to a table first.");
      const { over } = parse(KNOCK, body ?? {}, "message");
      this.#around.table(this.state.scene, door, address, over).then(
        (code) => {
          this.#tell(visit, "table", { code });
          if (over === undefined)
            this.#tellAll("sat", { walker: visit.client.sessionId, name: walker.name, game: door.game });
        },
        (error: unknown) => this.#refuse(visit, error),
      );
    } else
      throw refusal(
        "bad-request",
        `A scene takes no message "${excerpt(String(type))}". It takes say, look and knock.`,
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

  #tell<Type extends keyof WorldMessages>(
    { client, walker }: Visit,
    type: Type,
    body: WorldMessages[Type],
  ): void {
    if (walker) client.send(type as string, body);
  }

  #tellAll<Type extends keyof WorldMessages>(type: Type, body: WorldMessages[Type]): void {
    for (const visit of this.#visits.values()) this.#tell(visit, type, body);
  }
}

/** An input is its code, then a field's number and a byte for each axis that has changed. Colyseus would log any other. */
function isPush(frame: Buffer): boolean {
  if (frame[0] !== Protocol.ROOM_INPUT_RELIABLE || frame.length > 5 || frame.length % 2 === 0) return false;
  return frame.every((byte, i) => i % 2 === 0 || (byte & 0x7f) <= 1);
}
