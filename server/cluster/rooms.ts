import type { Game } from "../../shared/core/game.ts";
import { CODE_LENGTH } from "../../shared/core/invite-code.ts";
import type { Listing } from "../../shared/core/protocol.ts";
import { Refusal, refusal, type RefusalJson } from "../../shared/core/refusal.ts";
import { admit } from "../rooms/connection-commands.ts";
import { logStoreFailure, storageRefusal } from "../rooms/errors.ts";
import { copyMoment, type Moment, requirePlayable } from "../rooms/from-replay.ts";
import { newCode, type Visitor, withTicket } from "../rooms/identity.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import { LoadedMatch, newMatchRecord } from "../rooms/loaded-match.ts";
import { emptyRoom, requireHere } from "../rooms/roster.ts";
import { gameNamed, type Services } from "../rooms/services.ts";
import { readConfig } from "../rooms/slow-work.ts";
import { keepTime } from "../rooms/timekeeper.ts";
import type { MatchRecord, RoomRecord } from "../store/store.ts";
import { MatchRoom, type MatchRoomOptions } from "../transport/match-room.ts";
import {
  commonStore,
  defineRoomType,
  type OpenRoom,
  ownProcessId,
  publicRooms,
  type Reservation,
} from "../transport/matchmaker.ts";
import type { Cluster } from "./cluster.ts";
import { changingHands } from "./peers.ts";

const ROOM_TYPE = "match";
const MOST_LISTED = 200;

type Loaded = OpenRoom<MatchRoom, Visitor>;

/** A newcomer is noticed at the next renewal of the lease. It has had its share of the rooms that came since. */
const NOTICED_WITHIN_MS = 600;

/** Messages between processes. */
const UNLOAD = "parea:unload";
const handOffTo = (processId: string): string => `parea:hand-off:${processId}`;

interface Unload {
  codes: readonly string[];
  why: RefusalJson;
  status: number;
}

/** Makes rooms, and finds them by their code, loading them from the store when they are not in memory. */
export class Rooms {
  readonly #services: Services;
  readonly #cluster: Cluster;
  readonly #openRoom = defineRoomType<MatchRoom, MatchRoomOptions, Visitor>(ROOM_TYPE, MatchRoom);
  readonly #loaded = new Map<string, Promise<Loaded>>();
  readonly #askedAt = new WeakMap<Promise<Loaded>, number>();
  readonly #live = new Set<LiveRoom>();
  readonly #stopKeepingTime: () => Promise<void>;
  #closing: Refusal | null = null;

  private constructor(services: Services, cluster: Cluster) {
    this.#cluster = cluster;
    this.#services = services;
    this.#stopKeepingTime = keepTime(services, this.#live);
  }

  static async open(services: Services, cluster: Cluster): Promise<Rooms> {
    const rooms = new Rooms(services, cluster);
    await commonStore().subscribe(UNLOAD, ({ codes, why, status }: Unload) => {
      for (const code of codes) void rooms.#unload(code, new Refusal(why, status));
    });
    await commonStore().subscribe(handOffTo(ownProcessId()), (codes: string[]) => {
      // Another process may get there first, with a player's request.
      for (const code of codes) rooms.find(code).catch(() => {});
    });
    cluster.onNewcomer((heir, processes) => {
      rooms
        .#shareWith(heir, processes)
        .catch((error: unknown) => services.log.warn({ err: error }, "could not share out the rooms"));
    });
    return rooms;
  }

  get loaded(): number {
    return this.#loaded.size;
  }

  get isOpen(): boolean {
    return this.#closing === null;
  }

  /** Whether the room is in this process's memory. */
  has(code: string): boolean {
    return this.#loaded.has(code);
  }

  async create(wish: { game: string; config: unknown; public: boolean }): Promise<string> {
    const game = gameNamed(this.#services, wish.game);
    const config = await readConfig(this.#services, game, wish.config);
    const { code } = await this.#insert(game, config, { public: wish.public });
    // Only rooms in memory are listed.
    if (wish.public) await this.find(code);
    return code;
  }

  /** It is locked until it is whole, so a crash meanwhile leaves nothing that anybody could enter. */
  async createFrom(moment: Moment, isPublic: boolean): Promise<string> {
    const game = await this.#stored(requirePlayable(this.#services, moment));
    const match = await this.#insert(game, moment.source.config, { locked: true });
    await this.#stored(copyMoment(this.#services.store, moment, emptyRoom(match.code, isPublic), match));
    if (isPublic) await this.find(match.code);
    return match.code;
  }

  async #insert(game: Game, config: unknown, access: Partial<RoomRecord>): Promise<MatchRecord> {
    const { entropy, store, log } = this.#services;
    await this.requireSpace();
    for (;;) {
      const code = newCode(entropy, CODE_LENGTH);
      const match = newMatchRecord(this.#services, code, game, config);
      if (!(await this.#stored(store.createRoom({ ...emptyRoom(code, false), ...access }, match)))) continue;
      log.info({ game: game.id, match: match.id }, "room made");
      return match;
    }
  }

  async requireSpace(what = "new match"): Promise<void> {
    const { store, limits } = this.#services;
    if ((await this.#stored(store.size())) < limits.storedBytes) return;
    throw refusal(
      "storage-full",
      `Stored data has reached its limit of ${limits.storedBytes} bytes, so no ${what} can be made.`,
    );
  }

  async find(code: string): Promise<LiveRoom> {
    return (await this.#find(code)).room.live;
  }

  async reserve(code: string, visitor: Visitor): Promise<Reservation> {
    const loaded = await this.#find(code);
    await loaded.room.live.run(({ room }) => admit(room, visitor));
    return loaded.reserve(withTicket(visitor));
  }

  async listed(): Promise<Listing[]> {
    const alive = await this.#cluster.processes();
    const rooms = await publicRooms<MatchRoom["metadata"]>(ROOM_TYPE).catch((error: unknown) => {
      this.#services.log.warn({ err: error }, "could not list the rooms");
      throw refusal("unavailable", "The list of rooms cannot be read right now.", 1);
    });
    return rooms
      .filter(({ processId }) => alive.includes(processId))
      .flatMap(({ metadata }) => metadata?.listing ?? [])
      .sort((a, b) => Number(b.vacancy) - Number(a.vacancy) || b.players - a.players)
      .slice(0, MOST_LISTED);
  }

  /** Sends the players off, in whichever process they are. For rooms whose stored records were changed under them. */
  async unload(codes: readonly string[], why: Refusal): Promise<void> {
    await Promise.all(codes.map((code) => this.#unload(code, why)));
    void commonStore().publish(UNLOAD, {
      codes,
      why: why.toJSON(),
      status: why.status,
    } satisfies Unload);
  }

  /** Stores what is under way, leaves the cluster, and deals the rooms out among the processes that go on. */
  async close(why: Refusal): Promise<void> {
    this.#closing = why;
    void this.#stopKeepingTime();
    const codes = [...this.#loaded.keys()];
    await Promise.all(codes.map((code) => this.#unload(code, why)));
    const heirs = await this.#cluster.leave();
    for (const [n, heir] of heirs.entries()) {
      void commonStore().publish(
        handOffTo(heir),
        codes.filter((_, i) => i % heirs.length === n),
      );
    }
  }

  /** Otherwise a rolling restart would leave every room in the process that was restarted first. */
  async #shareWith(heir: string, processes: number): Promise<void> {
    const before = performance.now() - NOTICED_WITHIN_MS;
    const older = [...this.#loaded].filter(([, loading]) => (this.#askedAt.get(loading) ?? 0) < before);
    const codes = older.map(([code]) => code).filter((_, i) => i % processes === processes - 1);
    await Promise.all(
      codes.map(async (code) => {
        await this.#unload(code, changingHands());
        await this.#cluster.give(code, heir);
      }),
    );
    if (codes.length > 0) await commonStore().publish(handOffTo(heir), codes);
  }

  async #unload(code: string, why: Refusal): Promise<void> {
    const loaded = await this.#loaded.get(code)?.catch(() => {});
    await loaded?.room.live.close(why);
  }

  #find(code: string): Promise<Loaded> {
    if (this.#closing) return Promise.reject(this.#closing);
    const known = this.#loaded.get(code);
    if (known) return known;
    const held = this.#cluster.hold(code, (why) => void this.#unload(code, why));
    const forget = (): void => {
      if (this.#loaded.get(code) === loading) this.#loaded.delete(code);
      held.then(
        (release) => release(),
        () => {},
      );
    };
    const loading = held.then(() => this.#load(code, forget));
    this.#loaded.set(code, loading);
    this.#askedAt.set(loading, performance.now());
    loading.catch(forget);
    return loading;
  }

  async #load(code: string, forget: () => void): Promise<Loaded> {
    const services = this.#services;
    const claimed = await this.#stored(services.store.claimRoom(code));
    if (!claimed) throw noSuchRoom();
    requireHere(claimed.room);
    const match = await LoadedMatch.load(services, claimed.match, claimed.time);
    const onClosed = (): void => {
      this.#live.delete(loaded.room.live);
      forget();
    };
    const loaded = await this.#openRoom({ services, claimed, match, onClosed });
    this.#live.add(loaded.room.live);
    return loaded;
  }

  #stored<T>(call: Promise<T>): Promise<T> {
    return call.catch((error: unknown) => {
      if (error instanceof Refusal) throw error;
      logStoreFailure(error, this.#services.log);
      throw storageRefusal(error);
    });
  }
}

export function noSuchRoom(): Refusal {
  return refusal("not-found", "No room here has that code.");
}
