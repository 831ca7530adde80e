import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import type { LeaderboardLine, LeaderboardName } from "../../../shared/features/accounts/protocol.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";
import type { Lookup } from "../../http/lookup.ts";
import { anyone, route, type Route } from "../../http/route.ts";
import { personKey } from "../../rooms/identity.ts";
import { gameNamed } from "../../rooms/services.ts";
import type { Leaderboard, Place } from "./queries/places.ts";
import type { AccountServices } from "./queries/queries.ts";
import { Recent } from "./recent.ts";

const tag = "Results";
const BEST_LINES = 20;
/** So many above one's own line, and as many below. */
const NEIGHBOURS = 2;
/** An own line is looked for among these. The list crosses to the rooms' thread, so it must have an end. */
const MOST_PLACES = 5000;
const WEEK_MS = 7 * 86_400_000;
const A_MONDAY = Date.UTC(1970, 0, 5);

/** The wall time from which scores count. */
function startOf(period: unknown, now: number): number {
  if (period === "all") return 0;
  if (period === "week") return now - ((now - A_MONDAY) % WEEK_MS);
  throw refusal("bad-request", `A leaderboard's period is "all" or "week".`);
}

export function leaderboardRoutes(services: AccountServices, lookup: Lookup): Route[] {
  const { queries, games, clock } = services;
  const names = new Recent<LeaderboardName[]>(clock);
  const bestLines = new Recent<LeaderboardLine[]>(clock);
  const allPlaces = new Recent<Place[]>(clock);

  const named = (params: Record<string, unknown>, since: number): Leaderboard => ({
    game: gameNamed(services, String(params.game)).id,
    board: String(params.board),
    since,
  });
  const best = ({ game, board, since }: Leaderboard): Promise<LeaderboardLine[]> =>
    bestLines.get(`${since} ${game} ${board}`, () =>
      queries.leaderboardLines(game, board, BEST_LINES, since),
    );

  return [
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
      handle: ({ request }) => best(named(request.params, 0)),
    }),
    route({
      at: "GET /api/leaderboards/:game/:board/:period",
      docs: {
        id: "readLeaderboardPeriod",
        tag,
        summary: "Read a period's best lines, and those around your own",
        description: "The period is `all`, or `week` for the time since Monday, 00:00 UTC.",
      },
      caller: { guest: "optional", account: true, identify: (request) => lookup.personOf(request) },
      reply: z.array(accountReplies.BoardLine),
      async handle({ who: { account }, request }) {
        const leaderboard = named(request.params, startOf(request.params.period, clock.wall()));
        const person = personKey({ account, guest: request.get("Parea-Guest") });
        const own = new Set(person ? await queries.ownEntrants(leaderboard, person, account) : []);
        if (own.size === 0) return best(leaderboard);

        const places = await allPlaces.get(JSON.stringify(leaderboard), () =>
          queries.leaderboardPlaces(leaderboard, MOST_PLACES),
        );
        const highest = places.find(({ entrant }) => own.has(entrant))?.place ?? 0;
        const shown = places.filter(
          ({ place }) => place <= BEST_LINES || Math.abs(place - highest) <= NEIGHBOURS,
        );
        const ownPlaces = shown.filter(({ entrant }) => own.has(entrant)).map(({ place }) => place);
        const lines = await queries.linesAt(leaderboard, shown);
        return lines.map((line) => (ownPlaces.includes(line.place) ? { ...line, isYou: true } : line));
      },
    }),
  ];
}
