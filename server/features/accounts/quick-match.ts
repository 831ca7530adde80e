import { type Request, Router } from "express";
import { z } from "zod";
import type { Game } from "../../../shared/core/game.ts";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import type { QueueReport, QueueTicket } from "../../../shared/features/accounts/protocol.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import type { Cancel } from "../../base/clock.ts";
import { addressOf, tokenOf } from "../../http/lookup.ts";
import { hashToken, newToken } from "../../rooms/identity.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import { gameNamed, type Services } from "../../rooms/services.ts";
import { type PartySize, TICKET_LAPSES_MS } from "./queries/queue.ts";
import { seatParty, startOnArrival } from "./gathering.ts";

export const ADVICE_MS = 10_000;
const LARGEST_PARTY = 4;

export const queueWish = z.object({ game: z.string(), name: z.string(), bots: z.boolean().default(false) });

/** A game's quick match. One whose `quickConfig` is not a config has none. */
type Offer = PartySize & { summary: string };

function offerOf(game: Game, { limits }: Services): Offer | undefined {
  const config = game.config.safeParse(game.quickConfig);
  if (!config.success) return undefined;
  const { min, max } = game.seats(config.data);
  const most = Math.min(max, limits.seats, Math.max(min, LARGEST_PARTY));
  return { least: Math.min(most, Math.max(min, 2)), most, summary: game.summary(config.data) };
}

function adviceFor({ title, hasBots }: Game): string {
  const choices = hasBots ? "keep waiting, play with a bot, or" : "keep waiting, or";
  return `Too few are looking for ${title} right now. You can ${choices} invite a friend to a room.`;
}

function ticketOf(request: Request): string {
  const token = tokenOf(request);
  if (token === undefined) throw refusal("bad-token", `Send the ticket as "Authorization: Bearer TOKEN".`);
  return hashToken(token);
}

/** The queue is in the store. Whichever process is asked when a party is ready makes its room. */
export class QuickMatch {
  readonly routes = Router();
  readonly #services: Services;
  readonly #rooms: Rooms;
  readonly #offers: Record<string, Offer> = {};
  readonly #tickets: RateLimiter<string>;
  #cancelSweep: Cancel | undefined;

  constructor(services: Services, rooms: Rooms) {
    this.#services = services;
    this.#rooms = rooms;
    this.#tickets = new RateLimiter(perMinute(services.limits.newMatchesPerMinute, "quick matches"));
    for (const game of services.games) {
      const offer = offerOf(game, services);
      if (offer) this.#offers[game.id] = offer;
    }
    this.routes.post("/queue", async (request, response) => {
      response.status(201).json(await this.#join(request));
    });
    this.routes.get("/queue", async (request, response) => {
      response.json(await this.#report(ticketOf(request)));
    });
    this.routes.post("/queue/leave", async (request, response) => {
      await services.store.people.dropTicket(ticketOf(request));
      response.json({});
    });
  }

  start(): void {
    const { store, clock, log } = this.#services;
    this.#cancelSweep = clock.after(TICKET_LAPSES_MS, () => {
      this.start();
      store.people
        .dropLapsedTickets(clock.wall())
        .catch((error: unknown) => log.warn({ err: error }, "could not drop old tickets"));
    });
  }

  stop(): void {
    this.#cancelSweep?.();
  }

  async #join(request: Request): Promise<QueueTicket> {
    const { store, clock, entropy, limits } = this.#services;
    const wish = parse(queueWish, request.body ?? {}, "");
    const game = gameNamed(this.#services, wish.game);
    const offer = this.#offers[game.id];
    if (!offer) throw refusal("bad-request", `${game.title} has no quick match.`);
    if (wish.bots && !game.hasBots) throw refusal("bad-request", `${game.title} has no bots.`);
    const name = readLine(wish.name, "A name", limits.nameCharacters);
    const address = addressOf(request);
    this.#tickets.take(address, clock.now());
    await this.#rooms.requireSpace();

    const token = newToken(entropy);
    const guest = request.get("Parea-Guest") ?? null;
    const ticket = { tokenHash: hashToken(token), game: game.id, name, address, guest };
    if (!wish.bots) {
      await store.people.addTicket(ticket, clock.wall());
      return { token, code: null };
    }
    const room = await seatParty(this.#rooms, game, [ticket], offer.least);
    startOnArrival(room);
    return { token, code: room.record.code };
  }

  async #report(tokenHash: string): Promise<QueueReport> {
    const { store, clock } = this.#services;
    const now = clock.wall();
    const turn = await store.people.showTicket(tokenHash, this.#offers, now);
    if (!turn) throw refusal("bad-token", "That search has ended, or goes on in another tab.");
    const { party, waiting, joinedAt } = turn;
    const game = gameNamed(this.#services, turn.game);
    const { least, summary } = this.#offers[game.id] as Offer;
    let { code } = turn;
    if (party.length > 0) {
      const room = await seatParty(this.#rooms, game, party, least);
      const seated = await store.people.seatTickets(party, now, room.record.code);
      startOnArrival(room);
      if (seated.includes(tokenHash)) code = room.record.code;
    }
    const isStuck = code === null && waiting < least && now >= joinedAt + ADVICE_MS;
    return { summary, hasBots: game.hasBots, code, waiting, advice: isStuck ? adviceFor(game) : null };
  }
}
