import { Router } from "express";
import { addressOf } from "../../http/lookup.ts";
import type { OpenFeature } from "../feature.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { accountRoutes } from "./account-routes.ts";
import { QuickMatch } from "./quick-match.ts";
import { Referee } from "./referee.ts";
import { resultRoutes } from "./result-routes.ts";
import { seatRoutes } from "./seat-routes.ts";

const ROUTES = [
  "/api/account",
  "/api/profile",
  "/api/leaderboards",
  "/api/queue",
  "/api/matches/:code/account-seat",
];

/** Accounts, profiles, leaderboards and quick match. */
export const openPeople: OpenFeature = ({ services, rooms }) => {
  const { clock, limits } = services;
  const referee = new Referee(services);
  const quickMatch = new QuickMatch(services, rooms);
  const asked = new RateLimiter<string>(perMinute(limits.playerRequestsPerMinute, "requests about players"));
  const routes = Router()
    .use(ROUTES, (request, _response, next) => {
      asked.take(addressOf(request), clock.now());
      next();
    })
    .use(
      "/api",
      accountRoutes(services),
      seatRoutes(services, rooms),
      resultRoutes(services),
      quickMatch.routes,
    );
  return {
    routes,
    listening() {
      referee.start();
      quickMatch.start();
    },
    async close() {
      referee.stop();
      quickMatch.stop();
    },
  };
};
