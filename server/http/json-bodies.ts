import express, { type RequestHandler } from "express";
import { Allowance } from "../allowance.ts";
import { hasLargeBody, MOST_CHARGED_MS, oneAtATime } from "./fair-share.ts";
import { addressOf } from "./lookup.ts";
import { requirePlainJson } from "./plain-json.ts";

/**
 * JSON is parsed in one go, and the worst body holds every room for over 10 ms. So an address gets this many
 * milliseconds a second for its large ones: under a hundredth, which keeps it out of the others' p99.
 */
const PARSING = { perSecond: 7, burst: 4, message: "" };

/** Any content type is read as JSON, for curl's sake. */
export function jsonBodies(limit: number): RequestHandler[] {
  const time = new Allowance<string>(PARSING);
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
      const ms = Math.min(now - (parsedFrom.get(request) ?? now), MOST_CHARGED_MS);
      if (hasLargeBody(request)) time.spend(addressOf(request), now, ms);
      next(error);
    });
  return [oneAtATime(hasLargeBody, 20, (address) => time.wait(address, performance.now())), readAndCharge];
}
