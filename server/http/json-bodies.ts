import express, { type RequestHandler } from "express";
import { RateLimiter } from "../base/rate-limiter.ts";
import { hasLargeBody, oneAtATime } from "./fair-share.ts";
import { addressOf } from "./route.ts";
import { requirePlainJson } from "./plain-json.ts";

/** A pause this short is lost among the commits. A pack or a board of the largest size takes about as long. */
const FREE_MS = 3;
/**
 * JSON is parsed in one go, and the worst body holds every room for over 10 ms. An address gets this many
 * milliseconds a second beyond the free ones, which makes such pauses too rare to reach the others' p99.
 */
const PARSING = { perSecond: 2, burst: 1, message: "" };
/** Five seconds' worth, so that the next body is answered before a client gives up. */
const MOST_CHARGED_MS = 10;

/** Any content type is read as JSON, for curl's sake. */
export function jsonBodies(limit: number): RequestHandler[] {
  const time = new RateLimiter<string>(PARSING);
  const parsedFrom = new WeakMap<object, number>();
  const read = express.json({
    limit,
    type: () => true,
    verify(request, _response, body) {
      parsedFrom.set(request, performance.now());
      requirePlainJson(body);
    },
  });
  const readAndCharge: RequestHandler = (request, response, next) =>
    read(request, response, (error?: unknown) => {
      const now = performance.now();
      const ms = Math.min(now - (parsedFrom.get(request) ?? now) - FREE_MS, MOST_CHARGED_MS);
      if (ms > 0 && hasLargeBody(request)) time.spend(addressOf(request), now, ms);
      next(error);
    });
  return [oneAtATime(hasLargeBody, 20, (address) => time.wait(address, performance.now())), readAndCharge];
}
