import { type IRoomCache, LocalDriver, LocalPresence, matchMaker } from "@colyseus/core";
import { CODE_LENGTH } from "../../shared/core/invite-code.ts";
import { parse } from "../../shared/core/parse.ts";
import type { Listing } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { admit } from "./connections.ts";
import { socketRates } from "./guarded-socket.ts";
import { newCode, type Visitor } from "./identity.ts";
import type { LiveRoom } from "./live-room.ts";
import { LoadedMatch, newMatchRecord } from "./loaded-match.ts";
import { MatchRoom, type MatchRoomOptions } from "./match-room.ts";
import { emptyRoom } from "./roster.ts";
import { gameNamed, type Services, storageRefusal } from "./services.ts";

const ROOM_TYPE = "match";
const MOST_LISTED = 200;

interface Loaded {
  live: LiveRoom;
  cache: IRoomCache;
}

function stopping(): Refusal {
  return refusal("unavailable", "The host is stopping. Every move is saved.", 2);
}

/** Makes rooms, and finds them by their code, loading them from the store when they are not in memory. */
export class Rooms {
  readonly #services: Services;
  readonly #loaded = new Map<string, Promise<Loaded>>();
  readonly #rates = socketRates();
  #isClosing = false;

  private constructor(services: Services) {
    this.#services = services;
  }

  /** Colyseus's matchmaker is global, so a process has one `Rooms` at a time. */
  static async open(services: Services): Promise<Rooms> {
    await matchMaker.setup(new LocalPresence(), new LocalDriver());
    matchMaker.defineRoomType(ROOM_TYPE, MatchRoom);
    await matchMaker.accept();
    return new Rooms(services);
  }

  async create(wish: { game: string; config: unknown; public: boolean }): Promise<string> {
    const { entropy, store, log } = this.#services;
    const game = gameNamed(this.#services, wish.game);
    const config = parse(game.config, wish.config, "config");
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
    return matchMaker.reserveSeatFor(cache, {}, visitor).catch(() => {
      throw refusal("unavailable", "The room was closing. Try again.", 1);
    });
  }

  async listed(): Promise<Listing[]> {
    const caches = await matchMaker.query<MatchRoom>({ name: ROOM_TYPE, private: false });
    return caches
      .flatMap((cache) => cache.metadata?.listing ?? [])
      .sort((a, b) => Number(b.vacancy) - Number(a.vacancy) || b.players - a.players)
      .slice(0, MOST_LISTED);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.allSettled(
      [...this.#loaded.values()].map(async (room) => (await room).live.close(stopping())),
    );
    await matchMaker.gracefullyShutdown();
    matchMaker.presence.shutdown();
    await matchMaker.driver.shutdown();
  }

  #find(code: string): Promise<Loaded> {
    if (this.#isClosing) return Promise.reject(stopping());
    const known = this.#loaded.get(code);
    if (known) return known;
    const forget = (): void => {
      if (this.#loaded.get(code) === loading) this.#loaded.delete(code);
    };
    const loading = this.#load(code, forget);
    this.#loaded.set(code, loading);
    loading.catch(forget);
    return loading;
  }

  async #load(code: string, onClosed: () => void): Promise<Loaded> {
    const services = this.#services;
    const claimed = await this.#stored(services.store.claimRoom(code));
    if (!claimed) throw noSuchRoom();
    const match = await LoadedMatch.load(services, claimed.match);
    const options: MatchRoomOptions = { services, claimed, match, rates: this.#rates, onClosed };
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
