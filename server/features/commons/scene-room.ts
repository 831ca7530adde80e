import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import {
  type CommonsMessages,
  CommonsState,
  PATCH_MS,
  Push,
  Walker,
} from "../../../shared/features/commons/protocol.ts";
import type { LoadedScene } from "../../../shared/scenes/assets.ts";
import { UPDATE_MS, UPDATES_A_SECOND } from "../../../shared/scenes/ground.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import type { RateLimiter } from "../../base/rate-limiter.ts";
import type { Outgoing } from "../../rooms/connection.ts";
import { asRefusal } from "../../rooms/errors.ts";
import type { Services } from "../../rooms/services.ts";
import { GuardedRoom, type Visit } from "../../transport/guarded-room.ts";
import { LeanSerializer } from "../../transport/colyseus-internals.ts";
import { type Incoming, isInputOfBytes } from "../../transport/messages.ts";
import { readWish } from "./messages.ts";
import { groundOf, Walk } from "./walk.ts";

const NOTE_PLACES_MS = 5000;
/** As many of Colyseus's own inputs as its SDK keeps for replaying. */
const INPUTS_KEPT = 64;
const AXES = 2;
/** After a longer stall of the server, the rest of the ticks are dropped. */
const MOST_TICKS_AT_ONCE = 15;

/** Whoever a reservation is for. */
export interface Arrival {
  /** A hash of their browser's key. */
  key: string;
  address: string;
  name: string;
  look: number;
  at: Point;
  /** Higher for each of a walker's reservations, in whichever process. */
  ticket: number;
}

/** What a scene's room asks of the Commons around it. */
export interface Surroundings {
  services: Services;
  rates: Record<"chat" | "requests", RateLimiter<string>>;
  seed: string;
  time(): number;
  /** The newest reservation is the walker: this ends an older one's connection, or refuses. */
  arrived(arrival: Arrival, end: (why: Refusal) => void): () => void;
  note(arrival: Arrival, scene: string, at: Point): void;
  noteSpace(scene: string, whyFull: Refusal | null): void;
  /** Makes the walker's place the one beyond an entrance, and names its scene. Refuses if nobody can go there now. */
  sendThrough(arrival: Arrival, entrance: Bound & { kind: "entrance" }): Promise<string>;
  /** The code of the room behind a door. */
  table(
    scene: string,
    door: Bound & { kind: "door" },
    address: string,
    over: string | undefined,
  ): Promise<string>;
}

export interface SceneRoomOptions {
  around: Surroundings;
  loaded: LoadedScene;
}

type SceneVisit = Visit<Arrival>;

function whoIs({ sessionId }: SceneVisit, { person, name }: Walker): Omit<CommonsMessages["said"], "text"> {
  return { walker: sessionId, person, name };
}

/** One scene, and the people walking in it: inputs in at a fixed rate, positions out as schema state. */
export class SceneRoom extends GuardedRoom<Arrival, { state: CommonsState; input: Push }> {
  override state = new CommonsState();
  override inputs = this.defineInput(Push, { bufferMaxSize: INPUTS_KEPT });
  override patchRate = PATCH_MS;
  #around!: Surroundings;
  #walk!: Walk<Walker>;
  /** Those who have confirmed their join, and have not gone on or been sent off. */
  readonly #walking = new Map<SceneVisit, { walker: Walker; forget: () => void }>();

  override onCreate({ around, loaded }: SceneRoomOptions): void {
    this.#around = around;
    this.#walk = new Walk(groundOf(loaded), (walker, bound) => this.#entered(walker, bound));
    const { name: scene, revision } = loaded.bundle;
    this.clock.tick();
    this.state.assign({
      scene,
      revision,
      seed: around.seed,
      epoch: around.time() - this.clock.elapsedTime,
      tick: 0,
    });
    this.setFixedTimestep(() => this.#update(), UPDATES_A_SECOND);
    this.clock.setInterval(() => this.notePlaces(), NOTE_PLACES_MS);
  }

  override setSerializer(): void {
    super.setSerializer(new LeanSerializer());
  }

  /** Refuses if one more walker would be too many. Somebody who is here already only takes their own place. */
  requireSpace(key?: string): void {
    const why = this.#whyFull(key);
    if (why) throw why;
  }

  notePlaces(): void {
    for (const [visit, { walker }] of this.#walking) this.#note(visit, walker);
  }

  /** The scene's files have changed. */
  change(loaded: LoadedScene): void {
    if (loaded.bundle.revision === this.state.revision) return;
    this.#walk.ground = groundOf(loaded);
    this.state.revision = loaded.bundle.revision;
    this.broadcastPatch();
  }

  override close(why: Refusal): void {
    for (const visit of this.#walking.keys()) this.#takeOff(visit);
    super.close(why);
  }

  protected get services(): Services {
    return this.#around.services;
  }

  protected override isInput(frame: Buffer): boolean {
    return isInputOfBytes(frame, AXES);
  }

  protected override onAdmit(visit: SceneVisit): void {
    const { key, name, look, at } = visit.auth;
    this.requireSpace(key);
    const forget = this.#around.arrived(visit.auth, (why) => this.#sendOff(visit, why));
    const walker = new Walker({ name, look, x: at.x, y: at.y, person: key.slice(0, 8) });
    this.#walking.set(visit, { walker, forget });
    this.#walk.add(walker);
    this.state.walkers.set(visit.sessionId, walker);
    this.#around.noteSpace(this.state.scene, this.#whyFull());
  }

  protected onReceive(visit: SceneVisit, message: Incoming): void {
    const walker = this.#walking.get(visit)?.walker;
    if (!walker) return;
    const { type, body } = message;
    if (type === "input")
      return this.#walk.receive(walker, Array.isArray(body) ? body.slice(1) : [], this.state.tick);
    if (type === "clock" && typeof body === "number")
      return this.#tell(visit, { type, body: [body, this.#around.time()] });
    const { rates, services } = this.#around;
    (type === "say" ? rates.chat : rates.requests).take(visit.auth.key, services.clock.now());
    const wish = readWish(message, services.limits.chatCharacters);
    if (wish.type === "say")
      this.#tellAll({ type: "said", body: { ...whoIs(visit, walker), text: wish.text } });
    else if (wish.type === "look") walker.look = wish.look;
    else this.#knock(visit, walker, wish.over);
  }

  protected onDepart(visit: SceneVisit): void {
    this.#takeOff(visit);
  }

  #whyFull(key?: string): Refusal | null {
    const { seats } = this.services.limits;
    if ([...this.#walking.keys()].filter(({ auth }) => auth.key !== key).length < seats) return null;
    const title = this.#walk.ground.scene.title ?? this.state.scene;
    return refusal("full", `${excerpt(title)} is full: a scene takes ${seats} players.`, 5);
  }

  #update(): void {
    const last = Math.floor(this.clock.elapsedTime / UPDATE_MS);
    for (let tick = Math.max(this.state.tick, last - MOST_TICKS_AT_ONCE) + 1; tick <= last; tick++)
      for (const [{ sessionId }, { walker }] of this.#walking)
        this.#walk.step(walker, tick, this.inputs.get(sessionId).next());
    this.state.tick = last;
  }

  #takeOff(visit: SceneVisit): void {
    const walking = this.#walking.get(visit);
    if (!walking) return;
    this.#note(visit, walking.walker);
    walking.forget();
    this.#walk.remove(walking.walker);
    this.state.walkers.delete(visit.sessionId);
    this.#walking.delete(visit);
    this.#around.noteSpace(this.state.scene, this.#whyFull());
  }

  #sendOff(visit: SceneVisit, why: Refusal): void {
    this.#takeOff(visit);
    visit.connection.close(why);
  }

  #note({ auth }: SceneVisit, at: Point): void {
    this.#around.note(auth, this.state.scene, at);
  }

  #knock(visit: SceneVisit, walker: Walker, over: string | undefined): void {
    const door = this.#walk.boundsOf(walker).find((bound) => bound.kind === "door");
    if (!door) throw refusal("bad-request", "Step up to a table first.");
    this.#around.table(this.state.scene, door, visit.auth.address, over).then(
      (code) => {
        this.#tell(visit, { type: "table", body: { code } });
        if (over === undefined)
          this.#tellAll({
            type: "sat",
            body: { ...whoIs(visit, walker), game: door.game },
          });
      },
      (error: unknown) => this.#refuse(visit, error),
    );
  }

  #entered(walker: Walker, bound: Bound): void {
    if (bound.kind !== "entrance") return;
    const [visit] = [...this.#walking].find(([, each]) => each.walker === walker) ?? [];
    if (!visit) return;
    this.#around.sendThrough(visit.auth, bound).then(
      (scene) => {
        if (!this.#walking.has(visit)) return;
        this.#tell(visit, { type: "onward", body: { scene } });
        this.#sendOff(visit, refusal("unavailable", "You have gone through an entrance. Connect again."));
      },
      (error: unknown) => this.#refuse(visit, error),
    );
  }

  #refuse(visit: SceneVisit, error: unknown): void {
    this.#tell(visit, { type: "refused", body: asRefusal(error, this.services.log).toJSON() });
  }

  #tell({ connection }: SceneVisit, message: Outgoing<CommonsMessages>): void {
    connection.send(message);
  }

  #tellAll(message: Outgoing<CommonsMessages>): void {
    for (const visit of this.#walking.keys()) this.#tell(visit, message);
  }
}
