import type { Request } from "express";
import { CODE_LENGTH } from "../../../shared/core/invite-code.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { addressOf, codeOf } from "../../http/lookup.ts";
import { type Services, storageRefusal } from "../../rooms/services.ts";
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
    const code = codeOf(request);
    if (code.length !== CODE_LENGTH || !/^[A-Z0-9]+$/.test(code)) return null;
    return this.#services.store.moves.readRoom(code).catch((error: unknown) => {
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
