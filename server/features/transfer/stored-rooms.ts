import type { Request } from "express";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { roomCodeOf } from "../../http/lookup.ts";
import { addressOf } from "../../http/route.ts";
import { storageRefusal } from "../../rooms/errors.ts";
import type { Services } from "../../rooms/services.ts";
import type { RoomRecord } from "../../store/store.ts";

/** Finds a request's room without loading it, as a fenced one must be found, and counts the wrong guesses. */
export class StoredRooms {
  readonly #services: Services;
  readonly #misses: RateLimiter<string>;

  constructor(services: Services) {
    this.#services = services;
    this.#misses = new RateLimiter(perMinute(services.limits.wrongCodesPerMinute, "wrong links"));
  }

  async read(request: Request): Promise<RoomRecord | null> {
    const code = roomCodeOf(request);
    if (code === null) return null;
    return this.#services.store.readRoom(code).catch((error: unknown) => {
      throw storageRefusal(error);
    });
  }

  /** Counts a wrong code or key. Past the limit it throws, so that a right code looks like a wrong one. */
  missed(request: Request): void {
    this.#misses.take(addressOf(request), this.#services.clock.now());
  }

  hasTries(request: Request): boolean {
    return this.#misses.wait(addressOf(request), this.#services.clock.now()) === 0;
  }
}
