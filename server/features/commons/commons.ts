import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import type { LoadedScene } from "../../../shared/scenes/assets.ts";
import { FIRST_SCENE, foldCase } from "../../../shared/scenes/names.ts";
import { playerOf } from "../../../shared/scenes/scene.ts";
import { RateLimiter } from "../../base/rate-limiter.ts";
import type { Cluster, Release } from "../../cluster/cluster.ts";
import type { Services } from "../../rooms/services.ts";
import { defineRoomType, type OpenRoom, type Reservation } from "../../transport/matchmaker.ts";
import type { FeatureContext } from "../feature.ts";
import { Bulletin, type Day } from "./bulletin.ts";
import { Connections } from "./connections.ts";
import { type Arrival, SceneRoom, type SceneRoomOptions, type Surroundings } from "./scene-room.ts";
import { Tables } from "./tables.ts";
import { Whereabouts } from "./whereabouts.ts";

const ROOM_TYPE = "world";
const MOST_OPEN_SCENES = 200;

const CHAT = { perSecond: 1, burst: 10, message: "At most one chat line a second, in bursts of 10." };
const REQUESTS = { perSecond: 4, burst: 20, message: "At most four requests a second in a scene." };

/** Where the scenes come from. */
export interface Scenes {
  /** The address is whoever any slow work is charged to. */
  load(name: string, address: string): Promise<LoadedScene>;
  onChange(listener: () => void): void;
}

type OpenScene = OpenRoom<SceneRoom, Arrival>;

type Comer = Omit<Arrival, "at" | "ticket">;

/** A scene's key in the cluster. */
export function sceneKey(name: string): string {
  return `scene:${foldCase(name)}`;
}

/** Opens a room for each scene that somebody is in and no other process has, and moves walkers between them. */
export class Commons {
  readonly #services: Services;
  readonly #cluster: Cluster;
  readonly #scenes: Scenes;
  readonly #openScene = defineRoomType<SceneRoom, SceneRoomOptions, Arrival>(ROOM_TYPE, SceneRoom);
  readonly #tables: Tables;
  readonly #whereabouts: Whereabouts;
  readonly #rates = {
    chat: new RateLimiter<string>(CHAT),
    requests: new RateLimiter<string>(REQUESTS),
  };
  readonly #bulletin: Bulletin;
  readonly #connections = new Connections();
  readonly #open = new Map<string, { opening: Promise<OpenScene>; held: Promise<Release> }>();
  #closing: Refusal | null = null;
  #changes = 0;

  private constructor({ services, rooms, cluster }: FeatureContext, scenes: Scenes) {
    this.#services = services;
    this.#cluster = cluster;
    this.#scenes = scenes;
    this.#tables = new Tables(services, rooms);
    this.#whereabouts = new Whereabouts(services);
    this.#bulletin = new Bulletin(services.clock, cluster);
    scenes.onChange(() => this.#reload(++this.#changes));
    cluster.onNewcomer((heir, processes) => {
      this.#shareWith(heir, processes).catch((error: unknown) =>
        services.log.warn({ err: error }, "could not share out the scenes"),
      );
    });
  }

  static async open(context: FeatureContext, scenes: Scenes): Promise<Commons> {
    const commons = new Commons(context, scenes);
    await commons.#connections.listen();
    return commons;
  }

  /** The scene that the walker asks for, or else the one that they were in, or else the first. */
  async sceneFor({ key, address }: Comer, wanted: string | undefined): Promise<LoadedScene> {
    if (wanted !== undefined) return this.#load(wanted, address);
    const place = await this.#whereabouts.of(key);
    return this.#load(place?.scene ?? FIRST_SCENE, address).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return this.#load(FIRST_SCENE);
    });
  }

  /** A reservation for where the walker last stood, if that is in this scene, or else for its start. */
  async reserve(who: Comer, loaded: LoadedScene, atStart: boolean): Promise<Reservation> {
    const scene = loaded.bundle.name;
    const open = await this.#opened(loaded, await this.#bulletin.findDay());
    // A request that is going to fail must not cost the walker the connection that they have.
    open.room.requireSpace(who.key);
    open.room.linger();
    this.#connections.endHere(who.key);
    const place = await this.#whereabouts.of(who.key);
    const { x, y } =
      place && !atStart && foldCase(place.scene) === foldCase(scene) ? place : playerOf(loaded.scene);
    const ticket = await this.#whereabouts.begin({ walker: who.key, scene, x, y }, place?.at ?? 0);
    return open.reserve({ ...who, ticket, at: { x, y } });
  }

  async close(): Promise<void> {
    const why = (this.#closing = refusal("unavailable", "The host is stopping.", 2));
    await Promise.all([...this.#open.keys()].map((key) => this.#closeRoom(key, why)));
    await this.#whereabouts.save();
  }

  #load(scene: string, address = "the Commons"): Promise<LoadedScene> {
    return this.#scenes.load(scene, address);
  }

  #opened(loaded: LoadedScene, found: Day | null): Promise<OpenScene> {
    if (this.#closing) throw this.#closing;
    const key = sceneKey(loaded.bundle.name);
    const known = this.#open.get(key);
    if (known) return known.opening;
    if (this.#open.size >= MOST_OPEN_SCENES)
      throw refusal("unavailable", `At most ${MOST_OPEN_SCENES} scenes can be open at once.`, 30);
    const { clock, entropy } = this.#services;
    // Whoever comes to the empty Commons finds it as its files begin.
    const day = (this.#bulletin.day ??= found ?? { seed: entropy(8).toString("hex"), began: clock.now() });
    const held = this.#cluster.hold(key, (why) => void this.#closeRoom(key, why));
    const opening = this.#openRoom(key, loaded, day, held);
    this.#open.set(key, { opening, held });
    opening.catch(() => {
      if (this.#open.get(key)?.opening === opening) void this.#closeRoom(key, closed());
    });
    return opening;
  }

  async #openRoom(key: string, loaded: LoadedScene, day: Day, held: Promise<Release>): Promise<OpenScene> {
    const changes = this.#changes;
    await held;
    const open = await this.#openScene({ around: this.#surroundings(day), loaded });
    open.room.onIdle = () => void this.#closeRoom(key, closed());
    if (changes !== this.#changes) this.#reload(this.#changes);
    return open;
  }

  #surroundings({ seed, began }: Day): Surroundings {
    return {
      services: this.#services,
      rates: this.#rates,
      seed,
      time: () => this.#services.clock.now() - began,
      note: ({ key, ticket }, scene, { x, y }) =>
        this.#whereabouts.note({ walker: key, scene, x, y, at: ticket }),
      noteSpace: (scene, whyFull) => this.#bulletin.noteSpace(sceneKey(scene), whyFull),
      table: (scene, { game, x, y }, address, over) =>
        this.#tables.codeAt(`${scene}/${game}/${x}/${y}`, game, address, over),
      arrived: (arrival, end) => this.#connections.add(arrival, end),
      sendThrough: async ({ key, ticket }, { scene: name, toX, toY }) => {
        const { scene, bundle } = await this.#load(name);
        await this.#bulletin.requireSpace(sceneKey(bundle.name));
        const start = playerOf(scene);
        const [x, y] = [toX ?? start.x, toY ?? start.y];
        await this.#whereabouts.begin({ walker: key, scene: bundle.name, x, y }, ticket);
        return bundle.name;
      },
    };
  }

  /** A scene whose file has gone stays as it was, since an editor may be about to put it back. */
  #reload(change: number): void {
    for (const { opening } of this.#open.values()) {
      opening
        .then(async ({ room }) => {
          const loaded = await this.#load(room.state.scene);
          if (change === this.#changes) room.change(loaded);
        })
        .catch(
          (error: unknown) =>
            error instanceof Refusal || this.#services.log.error({ err: error }, "could not reload a scene"),
        );
    }
  }

  /** Otherwise a rolling restart would leave every scene in the process that was restarted first. */
  async #shareWith(heir: string, processes: number): Promise<void> {
    const share = [...this.#open].filter((_, i) => i % processes === processes - 1);
    for (const [key, { opening }] of share) {
      const { room } = await opening;
      if (room.isEmpty) continue;
      room.notePlaces();
      await this.#whereabouts.save();
      await this.#cluster.give(key, heir);
    }
  }

  /** The key is kept until the walkers' places are saved, for the scene's next process to read. */
  async #closeRoom(key: string, why: Refusal): Promise<void> {
    const scene = this.#open.get(key);
    if (!scene) return;
    this.#open.delete(key);
    if (this.#open.size === 0) this.#bulletin.day = null;
    (await scene.opening.catch(() => {}))?.room.close(why);
    await this.#whereabouts.save();
    (await scene.held.catch(() => {}))?.();
  }
}

function closed(): Refusal {
  return refusal("unavailable", "The scene has closed.", 1);
}
