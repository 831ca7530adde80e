import type { Game } from "../../../shared/core/game.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { readLine } from "../../../shared/core/text.ts";
import type { QueueReport, QueueTicket } from "../../../shared/features/accounts/protocol.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { hashToken, newToken, personKey } from "../../rooms/identity.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import { gameNamed } from "../../rooms/services.ts";
import type { AccountServices } from "./queries/queries.ts";
import type { PartySize } from "./queries/parties.ts";
import type { Ticket } from "./queries/queue.ts";
import { seatParty, startOnArrival } from "./gathering.ts";

export const ADVICE_MS = 10_000;
const LARGEST_PARTY = 4;

/** A game's quick match. One whose `quickConfig` is not a config has none. */
type Offer = PartySize & { summary: string; isContest: boolean };

function offerOf(game: Game, { limits }: AccountServices): Offer | undefined {
  const config = game.config.safeParse(game.quickConfig);
  if (!config.success) return undefined;
  const { min, max } = game.seats(config.data);
  const most = Math.min(max, limits.seats, Math.max(min, LARGEST_PARTY));
  const least = Math.min(most, Math.max(min, 2));
  return { least, most, summary: game.summary(config.data), isContest: game.isContest(config.data) };
}

function adviceFor({ title, hasBots }: Game): string {
  const choices = hasBots ? "keep waiting, play with a bot, or" : "keep waiting, or";
  return `Too few are looking for ${title} right now. You can ${choices} invite a friend to a room.`;
}

/** The queue is in the store. Whichever process is asked when a party is ready makes its room. */
export class QuickMatch {
  readonly #services: AccountServices;
  readonly #rooms: Rooms;
  readonly #offers: Record<string, Offer> = {};
  readonly #tickets: RateLimiter<string>;

  constructor(services: AccountServices, rooms: Rooms) {
    this.#services = services;
    this.#rooms = rooms;
    this.#tickets = new RateLimiter(perMinute(services.limits.newMatchesPerMinute, "quick matches"));
    for (const game of services.games) {
      const offer = offerOf(game, services);
      if (offer) this.#offers[game.id] = offer;
    }
  }

  async join(
    wish: { game: string; name: string; bots: boolean },
    who: Pick<Ticket, "address" | "guest" | "account">,
  ): Promise<QueueTicket> {
    const { queries, clock, entropy, limits } = this.#services;
    const game = gameNamed(this.#services, wish.game);
    const offer = this.#offers[game.id];
    if (!offer) throw refusal("bad-request", `${game.title} has no quick match.`);
    if (wish.bots && !game.hasBots) throw refusal("bad-request", `${game.title} has no bots.`);
    const name = readLine(wish.name, "A name", limits.nameCharacters);
    this.#tickets.take(who.address, clock.now());
    await this.#rooms.requireSpace();

    const token = newToken(entropy);
    const ticket = { tokenHash: hashToken(token), game: game.id, name, ...who };
    if (!wish.bots) {
      const person = personKey({ account: who.account, guest: who.guest ?? undefined });
      const latest = person && offer.isContest ? await queries.latestRating(person, game.id) : null;
      await queries.addTicket({ ...ticket, rating: latest?.rating }, clock.wall());
      return { token, code: null };
    }
    const room = await seatParty(this.#rooms, game, [ticket], offer.least);
    startOnArrival(room, offer.least);
    return { token, code: room.record.code };
  }

  leave(tokenHash: string): Promise<void> {
    return this.#services.queries.dropTicket(tokenHash);
  }

  async report(tokenHash: string): Promise<QueueReport> {
    const { queries, clock } = this.#services;
    const now = clock.wall();
    const turn = await queries.showTicket(tokenHash, this.#offers, now);
    if (!turn)
      throw refusal("bad-token", "That search has ended, or goes on in another tab or on another device.");
    const { party, waiting, joinedAt } = turn;
    const game = gameNamed(this.#services, turn.game);
    const { least, summary } = this.#offers[game.id] as Offer;
    let { code } = turn;
    if (party.length > 0) {
      const room = await seatParty(this.#rooms, game, party, least);
      const seated = await queries.seatTickets(party, now, room.record.code);
      startOnArrival(room, least);
      if (seated.includes(tokenHash)) code = room.record.code;
    }
    const isStuck = code === null && waiting < least && now >= joinedAt + ADVICE_MS;
    return { summary, hasBots: game.hasBots, code, waiting, advice: isStuck ? adviceFor(game) : null };
  }
}
