import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import type { OpenFeature } from "../feature.ts";
import { accountRoutes } from "./account-routes.ts";
import { operatorRoutes } from "./operator-routes.ts";
import queries, { type AccountServices } from "./queries/queries.ts";
import { QuickMatch } from "./quick-match.ts";
import { quickMatchRoutes } from "./quick-match-routes.ts";
import { Referee } from "./referee.ts";
import { resultRoutes } from "./result-routes.ts";
import { seatRoutes } from "./seat-routes.ts";

/** Accounts, profiles, leaderboards and quick match. */
export function accounts(): OpenFeature {
  return ({ rooms, operator, services: core }) => {
    const services: AccountServices = { ...core, queries: core.store.queries(queries) };
    const referee = new Referee(services);
    const quickMatch = new QuickMatch(services, rooms);
    const asked = new RateLimiter<string>(
      perMinute(core.limits.playerRequestsPerMinute, "requests about players"),
    );
    const forPlayers = [
      ...quickMatchRoutes(quickMatch),
      ...accountRoutes(services),
      ...seatRoutes(services, rooms),
      ...resultRoutes(services),
    ];
    return {
      routes: [
        ...forPlayers.map((route) => ({ ...route, limits: [asked] })),
        ...operatorRoutes(services, rooms, operator),
      ],
      listening() {
        referee.start();
        quickMatch.start();
      },
      close() {
        referee.stop();
        quickMatch.stop();
      },
    };
  };
}
