import { type IRoomCache, matchMaker } from "@colyseus/core";
import { CODE_LENGTH } from "../../shared/core/invite-code.ts";
import type { Listing } from "../../shared/core/protocol.ts";
import { type RefusalJson, Refusal, refusal } from "../../shared/core/refusal.ts";
import { admit } from "../rooms/connections.ts";
import { requireHere } from "../features/transfer/room-commands.ts";
import { newCode, type Visitor, withTicket } from "../rooms/identity.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import { LoadedMatch, newMatchRecord } from "../rooms/loaded-match.ts";
import { MatchRoom, type MatchRoomOptions } from "../transport/match-room.ts";
import { emptyRoom } from "../rooms/roster.ts";
import { gameNamed, type Services, storageRefusal } from "../rooms/services.ts";

const ROOM_TYPE = "match";
const MOST_LISTED = 200;

interface Loaded {
  live: LiveRoom;
  cache: IRoomCache;
}

/** Messages between processes, through Colyseus's presence. */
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
  readonly #loaded = new Map<string, Promise<Loaded>>();
  #closing: Refusal | null = null;

  private constructor(services: Services) {
    this.#services = services;
  }

  /** Colyseus's matchmaker is global, so a process has one `Rooms` at a time. */
  static async open(services: Services): Promise<Rooms> {
    matchMaker.defineRoomType(ROOM_TYPE, MatchRoom);
    const rooms = new Rooms(services);
    await matchMaker.presence.subscribe(UNLOAD, ({ codes, why, status }: Unload) => {
      for (const code of codes) void rooms.#unload(code, new Refusal(why, status));
    });
    await matchMaker.presence.subscribe(handOffTo(matchMaker.processId), (codes: string[]) => {
      // Another process may get there first, with a player's request.
      for (const code of codes) rooms.find(code).catch(() => {});
    });
    return rooms;
  }

  get loaded(): number {
    return this.#loaded.size;
  }

  async create(wish: { game: string; config: unknown; public: boolean }): Promise<string> {
    const { entropy, store, log } = this.#services;
    const game = gameNamed(this.#services, wish.game);
    const config = await this.#services.workers.readConfig(game, wish.config);
    await this.requireSpace();
    for (;;) {
      const code = newCode(entropy, CODE_LENGTH);
      const match = newMatchRecord(this.#services, code, game, config);
      if (!(await this.#stored(store.createRoom(emptyRoom(code, wish.public), match)))) continue;
      log.info({ game: game.id, match: match.id }, "room made");
      // Only rooms in memory are listed.
      if (wish.public) await this.find(code);
      return code;
    }
  }

  async requireSpace(): Promise<void> {
    const { store, limits } = this.#services;
    if ((await this.#stored(store.size())) < limits.storedBytes) return;
    throw refusal(
      "storage-full",
      `Stored data has reached its limit of ${limits.storedBytes} bytes, so no new match can be made.`,
    );
  }

  async find(code: string): Promise<LiveRoom> {
    return (await this.#find(code)).live;
  }

  /** A Colyseus seat reservation, which the client's SDK turns into a socket. */
  async reserve(code: string, visitor: Visitor): Promise<matchMaker.ISeatReservation> {
    const { live, cache } = await this.#find(code);
    await live.run(() => admit(live, visitor));
    return matchMaker.reserveSeatFor(cache, {}, withTicket(visitor)).catch(() => {
      throw refusal("unavailable", "The room was closing. Try again.", 1);
    });
  }

  async listed(): Promise<Listing[]> {
    const alive = await this.#services.cluster.processes();
    const caches = await matchMaker.query<MatchRoom>({ name: ROOM_TYPE, private: false });
    return caches
      .filter((cache) => alive.includes(cache.processId))
      .flatMap((cache) => cache.metadata?.listing ?? [])
      .sort((a, b) => Number(b.vacancy) - Number(a.vacancy) || b.players - a.players)
      .slice(0, MOST_LISTED);
  }

  /** Sends the players off, in whichever process they are. For rooms whose stored records were changed under them. */
  async unload(codes: readonly string[], why: Refusal): Promise<void> {
    await Promise.all(codes.map((code) => this.#unload(code, why)));
    void matchMaker.presence.publish(UNLOAD, {
      codes,
      why: why.toJSON(),
      status: why.status,
    } satisfies Unload);
  }

  /** Stores what is under way, leaves the cluster, and deals the rooms out among the processes that go on. */
  async close(why: Refusal): Promise<void> {
    this.#closing = why;
    const codes = [...this.#loaded.keys()];
    await Promise.all(codes.map((code) => this.#unload(code, why)));
    const heirs = await this.#services.cluster.leave();
    for (const [n, heir] of heirs.entries()) {
      void matchMaker.presence.publish(
        handOffTo(heir),
        codes.filter((_, i) => i % heirs.length === n),
      );
    }
  }

  async #unload(code: string, why: Refusal): Promise<void> {
    const loaded = await this.#loaded.get(code)?.catch(() => {});
    await loaded?.live.close(why);
  }

  #find(code: string): Promise<Loaded> {
    if (this.#closing) return Promise.reject(this.#closing);
    const known = this.#loaded.get(code);
    if (known) return known;
    const held = this.#services.cluster.hold(code, (why) => void this.#unload(code, why));
    const forget = (): void => {
      if (this.#loaded.get(code) === loading) this.#loaded.delete(code);
      held.then(
        (release) => release(),
        () => {},
      );
    };
    const loading = held.then(() => this.#load(code, forget));
    this.#loaded.set(code, loading);
    loading.catch(forget);
    return loading;
  }

  async #load(code: string, onClosed: () => void): Promise<Loaded> {
    const services = this.#services;
    const claimed = await this.#stored(services.store.claimRoom(code));
    if (!claimed) throw noSuchRoom();
    requireHere(claimed.room);
    const match = await LoadedMatch.load(services, claimed.match);
    const options: MatchRoomOptions = { services, claimed, match, onClosed };
    const cache = await matchMaker.handleCreateRoom(ROOM_TYPE, options);
    return { cache, live: (matchMaker.getLocalRoomById(cache.roomId) as MatchRoom).live };
  }

  #stored<T>(call: Promise<T>): Promise<T> {
    return call.catch((error: unknown) => {
      this.#services.log.error({ err: error }, "the store failed");
      throw storageRefusal(error);
    });
  }
}

export function noSuchRoom(): Refusal {
  return refusal("not-found", "No room here has that code.");
}
