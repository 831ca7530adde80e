// Reading results: a person's past matches, and the leaderboards.
import { z } from "zod";
import type { Game } from "../../../shared/core/game.ts";
import type {
  LeaderboardLine,
  LeaderboardName,
  PastMatch,
} from "../../../shared/features/accounts/protocol.ts";
import type { Lookup } from "../../http/lookup.ts";
import { anyone, type Caller, route, type Route } from "../../http/route.ts";
import { hashToken } from "../../rooms/identity.ts";
import { gameNamed } from "../../rooms/services.ts";
import type { AccountServices } from "./queries/queries.ts";
import type { Bookmark, PastResult } from "./queries/results.ts";
import { Recent } from "./recent.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";
import { MOST_TOKENS } from "./seat-routes.ts";
import { ACCOUNT_TOKEN, signedIn } from "./sessions.ts";

const tag = "Results";
const MATCHES_A_PAGE = 20;
const LINES_A_LEADERBOARD = 20;

const bookmark = z
  .string()
  .regex(/^\d{1,16}-[A-Z0-9]{1,32}$/, `expected the "next" of an earlier page`)
  .transform((text): Bookmark => ({ at: Number.parseInt(text), match: text.replace(/^\d+-/, "") }));
const profileWish = z.object({
  tokens: z.array(z.string()).max(MOST_TOKENS).default([]),
  before: bookmark.nullable().default(null),
});

function pastMatch(games: readonly Game[], past: PastResult): PastMatch {
  const { match, game, at, outcome, standing, ownSeats } = past;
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
  };
}

export function resultRoutes(services: AccountServices, lookup: Lookup): Route[] {
  const { queries, games, clock } = services;
  const names = new Recent<LeaderboardName[]>(clock);
  const lines = new Recent<LeaderboardLine[]>(clock);
  const session = signedIn(services);
  const accountIfAny: Caller<string | null> = {
    token: { ...ACCOUNT_TOKEN, isOptional: true },
    async identify(request, response) {
      if (lookup.signIn) return (await lookup.personOf(request)).account ?? null;
      return request.get("Authorization") === undefined
        ? null
        : (await session.identify(request, response)).account.id;
    },
  };

  return [
    // A guest's past is that of the seats whose tokens they keep. Tokens do not belong in an address, hence POST.
    route({
      at: "POST /api/profile",
      docs: { id: "readProfile", tag, summary: "List the past matches of an account and of seat tokens" },
      caller: accountIfAny,
      body: profileWish,
      reply: accountReplies.Profile,
      async handle({ who: account, body: { tokens, before } }) {
        const asker = { account, tokenHashes: tokens.map(hashToken) };
        const found = await queries.pastResults(asker, before, MATCHES_A_PAGE + 1);
        const page = found.slice(0, MATCHES_A_PAGE);
        const last = found.length > page.length ? page.at(-1) : undefined;
        return {
          played: await queries.countResults(asker),
          matches: page.map((past) => pastMatch(games, past)),
          next: last ? `${last.at}-${last.match}` : null,
        };
      },
    }),
    route({
      at: "GET /api/leaderboards",
      docs: { id: "listLeaderboards", tag, summary: "List the leaderboards" },
      caller: anyone,
      reply: z.array(accountReplies.BoardName),
      async handle() {
        const all = await names.get("", () => queries.leaderboardNames());
        const byName = new Intl.Collator("en", { numeric: true });
        return games.flatMap(({ id }) =>
          all.filter(({ game }) => game === id).sort((a, b) => byName.compare(a.board, b.board)),
        );
      },
    }),
    route({
      at: "GET /api/leaderboards/:game/:board",
      docs: { id: "readLeaderboard", tag, summary: "Read a leaderboard's best lines" },
      caller: anyone,
      reply: z.array(accountReplies.BoardLine),
      handle({ request }) {
        const { id } = gameNamed(services, String(request.params.game));
        const name = String(request.params.board);
        return lines.get(`${id} ${name}`, () => queries.leaderboardLines(id, name, LINES_A_LEADERBOARD));
      },
    }),
  ];
}
