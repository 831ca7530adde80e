import type { Request } from "express";
import type { Seat } from "../../shared/core/game.ts";
import { CODE_LENGTH, normalCode } from "../../shared/core/invite-code.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { RateLimiter, perMinute } from "../base/rate-limiter.ts";
import { type Visitor, visitorOf } from "../rooms/identity.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import { noSuchRoom, type Rooms } from "../cluster/rooms.ts";
import { identify } from "../rooms/roster.ts";
import type { Services } from "../rooms/services.ts";
import type { MatchRecord } from "../store/store.ts";

/** Who counts as one for the limits. One IPv6 customer has a whole /64. */
export function addressOf(request: Request): string {
  const address = (request.ip ?? "").replace(/^::ffff:(?=\d+\.)/i, "");
  if (!address.includes(":") || /^(?:f[cde]|::1$)/i.test(address)) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array.from({ length: Math.max(0, 8 - head.length - tail.length) }, () => "0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

export function codeOf(request: Request): string {
  return normalCode(String(request.params.code));
}

/** The code, if the request names a room and not a match's id. */
export function roomCodeOf(request: Request): string | null {
  const code = codeOf(request);
  return code.length === CODE_LENGTH && /^[A-Z0-9]+$/.test(code) ? code : null;
}

export function tokenOf(request: Request): string | undefined {
  const header = request.get("Authorization");
  if (header === undefined) return undefined;
  const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
  if (token === undefined) throw refusal("bad-token", `Send the token as "Authorization: Bearer TOKEN".`);
  return token;
}

/** Finds what a request's code names, and who is asking. It is the one place where codes can be guessed. */
export class Lookup {
  readonly #services: Services;
  readonly #rooms: Rooms;
  readonly #wrongCodes: RateLimiter<string>;

  constructor(services: Services, rooms: Rooms) {
    this.#services = services;
    this.#rooms = rooms;
    this.#wrongCodes = new RateLimiter(perMinute(services.limits.wrongCodesPerMinute, "wrong codes"));
  }

  /**
   * Past the limit, a right code must get the same answer as a wrong one, or guessing would go on.
   * Players who hold a seat's token are let through, since a classroom shares its address.
   */
  async room(request: Request): Promise<{ room: LiveRoom; visitor: Visitor }> {
    const code = codeOf(request);
    const address = addressOf(request);
    const visitor = visitorOf({ token: tokenOf(request), address, guest: request.get("Parea-Guest") }, code);
    if (visitor.tokenHash === null) this.#requireTries(address);

    const room = await this.#find(roomCodeOf(request)).catch((error: unknown) => {
      // That a room has moved, or is moving, also tells a right code from a wrong one.
      this.#requireTries(address);
      throw error;
    });
    if (!room?.record.seats.some((seat) => seat.tokenHash === visitor.tokenHash)) this.#requireTries(address);
    if (!room) throw this.#wrong(address);
    return { room, visitor };
  }

  async match(request: Request): Promise<MatchRecord> {
    const address = addressOf(request);
    this.#requireTries(address);
    const id = codeOf(request);
    const record = /^[A-Z0-9]+$/.test(id) ? await this.#services.store.readMatch(id) : null;
    if (!record) throw this.#wrong(address);
    return record;
  }

  /** Runs a command for the seat whose token the request carries. */
  async asSeat<T>(request: Request, command: (room: LiveRoom, seat: Seat) => T): Promise<T> {
    const { room, visitor } = await this.room(request);
    return room.run(() => {
      const seat = visitor.tokenHash === null ? null : identify(room.record, visitor);
      if (seat === null)
        throw refusal("needs-seat", `This needs a seat's token: "Authorization: Bearer TOKEN".`);
      room.presence.requested(seat);
      return command(room, seat);
    });
  }

  async #find(code: string | null): Promise<LiveRoom | null> {
    if (code === null) return null;
    return this.#rooms.find(code).catch((error: unknown) => {
      if (error instanceof Refusal && error.code === "not-found") return null;
      throw error;
    });
  }

  #requireTries(address: string): void {
    const now = this.#services.clock.now();
    if (this.#wrongCodes.wait(address, now) > 0) throw this.#wrongCodes.refusal(address, now);
  }

  #wrong(address: string): Refusal {
    this.#wrongCodes.tryTake(address, this.#services.clock.now());
    return noSuchRoom();
  }
}
