import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import type { Services } from "../../rooms/services.ts";

/** The room behind each door into a game, so that friends who step up to one table play together. */
export class Tables {
  readonly #services: Services;
  readonly #rooms: Rooms;
  readonly #made: RateLimiter<string>;
  readonly #codes = new Map<string, Promise<string>>();

  constructor(services: Services, rooms: Rooms) {
    this.#services = services;
    this.#rooms = rooms;
    this.#made = new RateLimiter(perMinute(services.limits.newMatchesPerMinute, "new matches"));
  }

  /** A room that is `over` is replaced once, however many find it so at the same time. */
  async codeAt(door: string, game: string, address: string, over: string | undefined): Promise<string> {
    const known = this.#codes.get(door);
    const code = await known;
    if (this.#codes.get(door) !== known) return this.codeAt(door, game, address, over);
    if (code !== undefined && code !== over) return code;
    this.#made.take(address, this.#services.clock.now());
    const making = this.#rooms.create({ game, config: {}, public: false });
    this.#codes.set(door, making);
    making.catch(() => this.#codes.delete(door));
    return making;
  }
}
