// A person's past matches and ratings.
import { z } from "zod";
import type { Game } from "../../../shared/core/game.ts";
import type { PastMatch } from "../../../shared/features/accounts/protocol.ts";
import type { Lookup } from "../../http/lookup.ts";
import { type Caller, route, type Route } from "../../http/route.ts";
import { hashToken, personKey } from "../../rooms/identity.ts";
import type { AccountServices } from "./queries/queries.ts";
import type { Bookmark, PastResult } from "./queries/results.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";
import { MOST_TOKENS } from "./seat-routes.ts";
import { ACCOUNT_TOKEN, signedIn } from "./sessions.ts";

const MATCHES_A_PAGE = 20;
const RATINGS_A_PLOT = 50;

const bookmark = z
  .string()
  .regex(/^\d{1,16}-[A-Z0-9]{1,32}$/, `expected the "next" of an earlier page`)
  .transform((text): Bookmark => ({ at: Number.parseInt(text), match: text.replace(/^\d+-/, "") }));
const profileWish = z.object({
  tokens: z.array(z.string()).max(MOST_TOKENS).default([]),
  before: bookmark.nullable().default(null),
});

function pastMatch(games: readonly Game[], past: PastResult): PastMatch {
  const { match, game, at, outcome, standing, ownSeats, rating } = past;
  const rules = games.find(({ id }) => id === game);
  return {
    match,
    game,
    summary: rules?.summary(past.config) ?? "",
    at,
    result: outcome.result,
    isContest: rules?.isContest(past.config) ?? false,
    players: past.players.map(({ seat, name }) => ({
      name,
      score: outcome.scores.find((score) => score.seat === seat)?.score ?? 0,
      isYou: ownSeats.includes(seat),
    })),
    standing,
    feats: past.feats
      .filter(({ seats }) => seats.some((seat) => ownSeats.includes(seat)))
      .map(({ board, measure, value }) => ({ board, measure, value })),
    rated: rating && { rating: rating.rating, change: rating.change },
  };
}

export function profileRoute(services: AccountServices, lookup: Lookup): Route {
  const { queries, games } = services;
  const session = signedIn(services);
  const accountIfAny: Caller<string | null> = {
    token: { ...ACCOUNT_TOKEN, isOptional: true },
    guest: "optional",
    async identify(request, response) {
      if (lookup.signIn) return (await lookup.personOf(request)).account ?? null;
      return request.get("Authorization") === undefined
        ? null
        : (await session.identify(request, response)).account.id;
    },
  };

  // A guest's past is that of the seats whose tokens they keep. Tokens do not belong in an address, hence POST.
  return route({
    at: "POST /api/profile",
    docs: {
      id: "readProfile",
      tag: "Results",
      summary: "List the past matches and ratings of an account and of seat tokens",
    },
    caller: accountIfAny,
    body: profileWish,
    reply: accountReplies.Profile,
    async handle({ who: account, body: { tokens, before }, request }) {
      const asker = { account, tokenHashes: tokens.map(hashToken) };
      const found = await queries.pastResults(asker, before, MATCHES_A_PAGE + 1);
      const page = found.slice(0, MATCHES_A_PAGE);
      const last = found.length > page.length ? page.at(-1) : undefined;
      const person =
        personKey({ account: account ?? undefined, guest: request.get("Parea-Guest") }) ??
        found.find(({ rating }) => rating)?.rating?.person;
      const ids = games.map(({ id }) => id);
      return {
        played: await queries.countResults(asker),
        ratings: person ? await queries.ratingHistories(person, ids, RATINGS_A_PLOT) : [],
        matches: page.map((past) => pastMatch(games, past)),
        next: last ? `${last.at}-${last.match}` : null,
      };
    },
  });
}
