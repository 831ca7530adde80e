import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import type { LoadedScene } from "../../../shared/scenes/assets.ts";
import { FIRST_SCENE, foldCase } from "../../../shared/scenes/names.ts";
import { playerOf } from "../../../shared/scenes/scene.ts";
import { RateLimiter } from "../../base/rate-limiter.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import { withTicket } from "../../rooms/identity.ts";
import type { Services } from "../../rooms/services.ts";
import { defineRoomType, type OpenRoom, type Reservation } from "../../transport/matchmaker.ts";
import type { FeatureContext } from "../feature.ts";
import { type Arrival, SceneRoom, type SceneRoomOptions, type Surroundings } from "./scene-room.ts";
import { Tables } from "./tables.ts";
import { Whereabouts } from "./whereabouts.ts";

/** In a cluster, one process has all the scenes, so that they keep one time of day. */
export const COMMONS_KEY = "world";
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

/** What lasts for as long as any scene is open. */
interface Day {
  seed: string;
  began: number;
  held: Promise<() => void>;
}

/** Opens a room for each scene that somebody is in, and moves walkers between them. */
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
  readonly #open = new Map<string, Promise<OpenScene>>();
  /** How to end each walker's connection. */
  readonly #connected = new Map<string, { ticket: number; end(why: Refusal): void }>();
  #day: Day | null = null;
  #closing: Refusal | null = null;
  #changes = 0;

  constructor({ services, rooms, cluster }: FeatureContext, scenes: Scenes) {
    this.#services = services;
    this.#cluster = cluster;
    this.#scenes = scenes;
    this.#tables = new Tables(services, rooms);
    this.#whereabouts = new Whereabouts(services);
    scenes.onChange(() => this.#reload(++this.#changes));
  }

  /** A reservation for where the walker last stood, if that is in the scene that they ask for, or else for its start. */
  async reserve(
    who: Omit<Arrival, "at" | "ticket">,
    wanted: string | undefined,
    atStart: boolean,
  ): Promise<Reservation> {
    const ticketed = withTicket(who);
    // A request that is going to fail must not cost the walker the connection that they have.
    if (wanted !== undefined) {
      const { name } = (await this.#load(wanted, who.address)).bundle;
      (await this.#open.get(foldCase(name)))?.room.requireSpace(who.key);
    }
    this.#connected.get(who.key)?.end(replaced());
    const place = await this.#whereabouts.of(who.key);
    const loaded = await this.#load(wanted ?? place?.scene ?? FIRST_SCENE, who.address).catch(
      (error: unknown) => {
        if (wanted !== undefined || !(error instanceof Refusal)) throw error;
        return this.#load(FIRST_SCENE);
      },
    );
    const { x, y } =
      place && !atStart && foldCase(place.scene) === foldCase(loaded.bundle.name)
        ? place
        : playerOf(loaded.scene);
    const open = await this.#opened(loaded);
    open.room.requireSpace(who.key);
    open.room.linger();
    return open.reserve({ ...ticketed, at: { x, y } });
  }

  async close(): Promise<void> {
    this.#closing = refusal("unavailable", "The host is stopping.", 2);
    await this.#closeAll(this.#closing);
  }

  #load(scene: string, address = "the Commons"): Promise<LoadedScene> {
    return this.#scenes.load(scene, address);
  }

  #opened(loaded: LoadedScene): Promise<OpenScene> {
    if (this.#closing) throw this.#closing;
    const key = foldCase(loaded.bundle.name);
    const known = this.#open.get(key);
    if (known) return known;
    if (this.#open.size >= MOST_OPEN_SCENES)
      throw refusal("unavailable", `At most ${MOST_OPEN_SCENES} scenes can be open at once.`, 30);
    const opening = this.#openRoom(key, loaded);
    this.#open.set(key, opening);
    opening.catch(() => this.#forget(key));
    return opening;
  }

  async #openRoom(key: string, loaded: LoadedScene): Promise<OpenScene> {
    const { clock, entropy } = this.#services;
    // Whoever comes to the empty Commons finds it as its files begin.
    const day = (this.#day ??= {
      seed: entropy(8).toString("hex"),
      began: clock.now(),
      held: this.#cluster.hold(COMMONS_KEY, (why) => void this.#closeAll(why)),
    });
    const changes = this.#changes;
    await day.held;
    const open = await this.#openScene({ around: this.#surroundings(day), loaded });
    open.room.onIdle = () => void this.#closeRoom(key, refusal("unavailable", "The scene has closed.", 1));
    if (changes !== this.#changes) this.#reload(this.#changes);
    return open;
  }

  #surroundings({ seed, began }: Day): Surroundings {
    return {
      services: this.#services,
      rates: this.#rates,
      seed,
      time: () => this.#services.clock.now() - began,
      note: (walker, scene, { x, y }) => this.#whereabouts.note({ walker, scene, x, y }),
      table: (scene, { game, x, y }, address, over) =>
        this.#tables.codeAt(`${scene}/${game}/${x}/${y}`, game, address, over),
      arrived: ({ key, ticket }, end) => {
        const other = this.#connected.get(key);
        if (other && other.ticket > ticket) throw replaced();
        other?.end(replaced());
        this.#connected.set(key, { ticket, end });
        return () => this.#connected.get(key)?.end === end && this.#connected.delete(key);
      },
      beyond: async ({ scene: name, toX, toY }) => {
        const { scene, bundle } = await this.#load(name);
        (await this.#open.get(foldCase(bundle.name)))?.room.requireSpace();
        const start = playerOf(scene);
        return { scene: bundle.name, at: { x: toX ?? start.x, y: toY ?? start.y } };
      },
    };
  }

  /** A scene whose file has gone stays as it was, since an editor may be about to put it back. */
  #reload(change: number): void {
    for (const opening of this.#open.values()) {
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

  async #closeAll(why: Refusal): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.#closeRoom(key, why)));
    await this.#whereabouts.save();
  }

  async #closeRoom(key: string, why: Refusal): Promise<void> {
    const opening = this.#open.get(key);
    this.#forget(key);
    (await opening?.catch(() => {}))?.room.close(why);
  }

  #forget(key: string): void {
    this.#open.delete(key);
    if (this.#open.size > 0) return;
    this.#day?.held.then(
      (release) => release(),
      () => {},
    );
    this.#day = null;
  }
}

function replaced(): Refusal {
  return refusal("replaced", "You have come into the Commons in another tab.");
}
