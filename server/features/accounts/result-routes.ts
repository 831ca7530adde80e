// Reading results: a person's past matches, and the leaderboards.
import { Router } from "express";
import { z } from "zod";
import type { Game } from "../../../shared/core/game.ts";
import { parse } from "../../../shared/core/parse.ts";
import type {
  LeaderboardLine,
  LeaderboardName,
  PastMatch,
  Profile,
} from "../../../shared/features/accounts/protocol.ts";
import { hashToken } from "../../rooms/identity.ts";
import { gameNamed, type Services } from "../../rooms/services.ts";
import type { Bookmark, PastResult } from "./queries/results.ts";
import { Recent } from "./recent.ts";
import { MOST_TOKENS } from "./seat-routes.ts";
import { sessionOf } from "./sessions.ts";

const MATCHES_A_PAGE = 20;
const LINES_A_BOARD = 20;

const bookmark = z
  .string()
  .regex(/^\d{1,16}-[A-Z0-9]{1,32}$/, `expected the "next" of an earlier page`)
  .transform((text): Bookmark => ({ at: Number.parseInt(text), match: text.replace(/^\d+-/, "") }));
export const profileWish = z.object({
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

export function resultRoutes(services: Services): Router {
  const { store, games } = services;
  const names = new Recent<LeaderboardName[]>(services.clock);
  const lines = new Recent<LeaderboardLine[]>(services.clock);
  const router = Router();

  // A guest's past is that of the seats whose tokens they keep. Tokens do not belong in an address, hence POST.
  router.post("/profile", async (request, response) => {
    const session = request.get("Authorization") === undefined ? null : await sessionOf(services, request);
    const { tokens, before } = parse(profileWish, request.body ?? {}, "");
    const asker = { account: session?.account.id ?? null, tokenHashes: tokens.map(hashToken) };
    const found = await store.people.pastResults(asker, before, MATCHES_A_PAGE + 1);
    const page = found.slice(0, MATCHES_A_PAGE);
    const last = found.length > page.length ? page.at(-1) : undefined;
    response.json({
      played: await store.people.countResults(asker),
      matches: page.map((past) => pastMatch(games, past)),
      next: last ? `${last.at}-${last.match}` : null,
    } satisfies Profile);
  });

  router.get("/leaderboards", async (_request, response) => {
    const all = await names.get("", () => store.people.boardNames());
    const byName = new Intl.Collator("en", { numeric: true });
    response.json(
      games.flatMap(({ id }) =>
        all.filter(({ game }) => game === id).sort((a, b) => byName.compare(a.board, b.board)),
      ),
    );
  });

  router.get("/leaderboards/:game/:board", async (request, response) => {
    const { id } = gameNamed(services, request.params.game);
    const { board } = request.params;
    response.json(await lines.get(`${id} ${board}`, () => store.people.boardLines(id, board, LINES_A_BOARD)));
  });

  return router;
}
