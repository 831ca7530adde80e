import type { Request } from "express";
import { SCREEN, type Seat, type Viewer } from "../../shared/core/game.ts";
import { CODE_LENGTH, normalCode } from "../../shared/core/invite-code.ts";
import type { Progress } from "../../shared/core/protocol.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { perMinute, RateLimiter } from "../base/rate-limiter.ts";
import { noSuchRoom, type Rooms } from "../cluster/rooms.ts";
import type { Draft, Room } from "../rooms/draft.ts";
import { userAccount, type Visitor, visitorOf } from "../rooms/identity.ts";
import { requireLeader } from "../rooms/leader-commands.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import type { Actor } from "../rooms/action-ids.ts";
import { holderOf, identify, roleOf } from "../rooms/roster.ts";
import type { Services } from "../rooms/services.ts";
import { actingSpectator } from "../rooms/spectator-commands.ts";
import type { MatchRecord, RoomRecord } from "../store/store.ts";
import { addressOf, type Caller, tokenOf } from "./route.ts";
import type { SignIn } from "./sign-in.ts";

const SEAT_TOKEN = { name: "seat", description: "A seat's token, or where a spectator may call, theirs." };

function needsToken(): Refusal {
  return refusal("needs-seat", `This needs a seat's token: "Authorization: Bearer TOKEN".`);
}

/** A browser keeps its tokens when somebody signs out of the program, and the next person must not get the seat. */
function requireSameUser(holder: string | undefined, caller: string | undefined): void {
  if (holder === undefined || holder === caller) return;
  throw caller === undefined
    ? refusal("needs-sign-in", "You have been signed out. Sign in again.")
    : refusal("bad-token", "That seat is another person's.");
}

export function codeOf(request: Request): string {
  return normalCode(String(request.params.code));
}

/** The code, if the request names a room and not a match's id. */
export function roomCodeOf(request: Request): string | null {
  const code = codeOf(request);
  return code.length === CODE_LENGTH && /^[A-Z0-9]+$/.test(code) ? code : null;
}

/** Somebody who has found a room, with a seat's token or without. */
export interface AtRoom {
  room: LiveRoom;
  visitor: Visitor;
}

/** Reads the room as the visitor, if they may. A seat that looks at its room is present in it. */
export function look<T>({ room, visitor }: AtRoom, read: (room: Room, viewer: Viewer) => T): Promise<T> {
  const own = room.record.seats.find(({ tokenHash }) => tokenHash === visitor.tokenHash);
  if (own) room.presence.requested(own.seat);
  else if (roleOf(room.record, visitor) === "waiting") room.line.requested(visitor.tokenHash as string);
  return room.run(({ record }) =>
    read(room, roleOf(record, visitor) === "screen" ? SCREEN : identify(record, visitor)),
  );
}

/** Runs commands for a seat. Its token may be ended while one waits, so each looks at it again. */
export interface Seated<Who = Seat> {
  run<T>(command: (draft: Draft, seat: Who) => T): Promise<T>;
  change(command: (draft: Draft, seat: Who) => void): Promise<Progress>;
}

function commandsOf<Who>(room: LiveRoom, whoIn: (draft: Draft) => Who): Seated<Who> {
  return {
    run: (command) => room.run((draft) => command(draft, whoIn(draft))),
    change: (command) => room.change((draft) => command(draft, whoIn(draft))),
  };
}

/** Finds what a request's code names, and who is asking. It limits the guessing of codes. */
export class Lookup {
  readonly visitor: Caller<AtRoom> = {
    token: { ...SEAT_TOKEN, isOptional: true },
    guest: "optional",
    identify: (request) => this.#room(request),
  };
  /** Somebody who wants a seat or a name, and is to be recognised if they have been here before. */
  readonly newcomer: Caller<AtRoom> = {
    guest: "optional",
    account: true,
    identify: (request) => this.#room(request, true),
  };
  /** A player, or a spectator who has a token. */
  readonly member: Caller<AtRoom> = {
    token: SEAT_TOKEN,
    identify: async (request) => {
      const who = await this.#room(request);
      if (who.visitor.tokenHash === null) throw needsToken();
      return who;
    },
  };
  readonly player: Caller<Seated> = {
    token: SEAT_TOKEN,
    identify: async (request) => this.#seated(await this.#room(request), false),
  };
  /** A player, or a spectator in a game that takes their actions. */
  readonly actor: Caller<Seated<Actor>> = {
    token: SEAT_TOKEN,
    identify: async (request) => {
      const who = await this.#room(request);
      const { room, visitor } = who;
      const isSpectator = room.record.spectators?.some(({ tokenHash }) => tokenHash === visitor.tokenHash);
      return isSpectator
        ? commandsOf(room, (draft) => actingSpectator(draft, visitor))
        : this.#seated(who, false);
    },
  };
  readonly leader: Caller<Seated> = {
    token: SEAT_TOKEN,
    identify: async (request) => this.#seated(await this.#room(request), true),
  };
  readonly leaderOrScreen: Caller<Seated> = {
    token: SEAT_TOKEN,
    identify: async (request) => {
      const who = await this.#room(request);
      return roleOf(who.room.record, who.visitor) === "screen" ? this.#screen(who) : this.#seated(who, true);
    },
  };
  /** The id of the account that a request is signed in to. The feature that has accounts sets this. */
  accountOf = async (_request: Request): Promise<string | undefined> => undefined;
  /** The program's own sign-in, which takes the place of accounts. */
  readonly signIn: SignIn | undefined;
  readonly #services: Services;
  readonly #rooms: Rooms;
  readonly #wrongCodes: RateLimiter<string>;

  constructor(services: Services, rooms: Rooms, signIn?: SignIn) {
    this.signIn = signIn;
    this.#services = services;
    this.#rooms = rooms;
    this.#wrongCodes = new RateLimiter(perMinute(services.limits.wrongCodesPerMinute, "wrong codes"));
  }

  /** Who is signed in, in either way. */
  async personOf(request: Request): Promise<{ account?: string; name?: string }> {
    if (!this.signIn) return { account: await this.accountOf(request) };
    const user = await this.signIn(request);
    return user ? { account: userAccount(user.id), name: user.name } : {};
  }

  async match(request: Request, id = codeOf(request)): Promise<MatchRecord> {
    const address = addressOf(request);
    this.#requireTries(address);
    const record = /^[A-Z0-9]+$/.test(id) ? await this.#services.store.readMatch(id) : null;
    if (!record) throw this.#wrong(address);
    return record;
  }

  /**
   * Past the limit, a right code must get the same answer as a wrong one, or guessing would go on.
   * Those who hold a token are let through, since a classroom shares its address.
   */
  async #room(request: Request, isNewcomer = false): Promise<AtRoom> {
    const { account, name } = isNewcomer || this.signIn ? await this.personOf(request) : {};
    const code = codeOf(request);
    const address = addressOf(request);
    const guest = request.get("Parea-Guest");
    const visitor = {
      ...visitorOf({ token: tokenOf(request), address, guest, account }, code),
      ...(name && { name }),
    };
    if (visitor.tokenHash === null) this.#requireTries(address);

    const room = await this.#find(roomCodeOf(request)).catch((error: unknown) => {
      // That a room has moved, or is moving, also tells a right code from a wrong one.
      this.#requireTries(address);
      throw error;
    });
    const holder = room && holderOf(room.record, visitor.tokenHash);
    if (!holder && !(room && roleOf(room.record, visitor))) this.#requireTries(address);
    if (!room) throw this.#wrong(address);
    if (this.signIn) requireSameUser(holder?.marks.user, visitor.banKeys.user);
    return { room, visitor };
  }

  #screen({ room, visitor }: AtRoom): Seated {
    return commandsOf(room, ({ record }) => {
      identify(record, visitor);
      room.rates.actions.take(SCREEN, this.#services.clock.now());
      return SCREEN;
    });
  }

  async #seated({ room, visitor }: AtRoom, mustLead: boolean): Promise<Seated> {
    const seatIn = (record: RoomRecord): Seat => {
      const seat = visitor.tokenHash === null ? null : identify(record, visitor);
      if (seat === null) throw needsToken();
      return seat;
    };
    const own = room.record.seats.find(({ tokenHash }) => tokenHash === visitor.tokenHash);
    // The reason for a refusal, such as a kick, must be stored before it is told.
    const first = own?.seat ?? (await room.run(({ record }) => seatIn(record)));
    room.presence.requested(first);

    const seated = commandsOf(room, ({ record }) => {
      const seat = seatIn(record);
      if (mustLead) {
        room.rates.actions.take(seat, this.#services.clock.now());
        requireLeader(record, seat);
      }
      return seat;
    });
    // Who may not call is told so before the body is read.
    if (mustLead && room.record.leader !== first) await seated.run(() => {});
    return seated;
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
