import { normalCode } from "../../../shared/core/invite-code.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import type { MatchStanding } from "../../../shared/features/accounts/protocol.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";
import { anyone, route, type Route } from "../../http/route.ts";
import type { Tables } from "../../store/tables.ts";
import { seatsOf, valueOf } from "./queries/leaderboards.ts";
import type { AccountServices } from "./queries/queries.ts";
import { Recent } from "./recent.ts";
import { pausedMs } from "./referee.ts";

export function standingRoute({ queries, clock }: AccountServices): Route {
  const leaderboards = new Recent<number[]>(clock);

  async function placed(score: Tables["scores"]): Promise<MatchStanding["feats"][number]> {
    const { game, board, measure } = score;
    const [cost = score.cost] = await queries.leaderboardCosts(score, score.entrant);
    const all = await leaderboards.get(`${game} ${board}`, () => queries.leaderboardCosts(score));
    const rank = all.filter((other) => other < cost).length + 1;
    return {
      board,
      measure,
      seats: seatsOf(score),
      value: valueOf(score),
      best: valueOf({ measure, cost }),
      rank,
      of: Math.max(rank, all.length),
    };
  }

  return route({
    at: "GET /api/results/:id",
    docs: {
      id: "readStanding",
      tag: "Results",
      summary: "See whether a finished match is ranked, and where",
    },
    caller: anyone,
    reply: accountReplies.MatchStanding,
    async handle({ request }) {
      const id = normalCode(String(request.params.id));
      const result = /^[A-Z0-9]+$/.test(id) ? await queries.readResult(id) : null;
      if (!result) throw refusal("not-found", "No finished match here has that id.");
      return {
        standing: result.standing,
        pausedMs: pausedMs(result, result.endedAt),
        feats: await Promise.all(result.scores.map(placed)),
        ratings: result.ratings,
      };
    },
  });
}
