import { repeat } from "../../base/clock.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import type { OpenFeature } from "../feature.ts";
import { accountRoutes } from "./account-routes.ts";
import { leaderboardRoutes } from "./leaderboard-routes.ts";
import { operatorRoutes } from "./operator-routes.ts";
import { profileRoute } from "./profile-route.ts";
import queries, { type AccountServices } from "./queries/queries.ts";
import { TICKET_LAPSES_MS } from "./queries/queue.ts";
import { QuickMatch } from "./quick-match.ts";
import { quickMatchRoutes } from "./quick-match-routes.ts";
import { startReferee } from "./referee.ts";
import { seatRoutes } from "./seat-routes.ts";
import { accountOf } from "./sessions.ts";
import { standingRoute } from "./standing-route.ts";

/** Accounts, profiles, ratings, leaderboards and quick match. A program's own sign-in takes the place of the accounts. */
export function accounts(): OpenFeature {
  return (context) => {
    const { rooms, lookup, services: core } = context;
    const services: AccountServices = { ...core, queries: core.store.queries(queries) };
    lookup.accountOf = (request) => accountOf(services, request);
    const quickMatch = new QuickMatch(services, rooms);
    const asked = new RateLimiter<string>(
      perMinute(core.limits.playerRequestsPerMinute, "requests about players"),
    );
    const forPlayers = [
      ...quickMatchRoutes(quickMatch, lookup),
      ...(lookup.signIn ? [] : [...accountRoutes(services, rooms), ...seatRoutes(services, rooms)]),
      profileRoute(services, lookup),
      ...leaderboardRoutes(services, lookup),
      standingRoute(services),
    ];
    const dropLapsedTickets = (stop: AbortSignal): Promise<void> =>
      services.queries.dropLapsedTickets(core.clock.wall()).catch((error: unknown) => {
        if (!stop.aborted) core.log.warn({ err: error }, "could not drop old tickets");
      });
    return {
      routes: [
        ...forPlayers.map((route) => ({ ...route, limits: [asked] })),
        ...operatorRoutes(services, context),
      ],
      listening() {
        const stopSweeping = repeat(core.clock, TICKET_LAPSES_MS, dropLapsedTickets);
        const stopReferee = startReferee(services);
        // Neither holds up the end. A result that is being verified is taken again after the next start.
        return async () => void Promise.all([stopSweeping(), stopReferee()]);
      },
    };
  };
}
