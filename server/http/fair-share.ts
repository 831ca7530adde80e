// What keeps one address's requests from holding up everybody's moves.
import { setTimeout as sleep } from "node:timers/promises";
import type { Request, RequestHandler } from "express";
import type { Limits } from "../../shared/core/limits.ts";
import { RateLimiter } from "../base/rate-limiter.ts";
import { AddressQueue } from "../base/address-queue.ts";
import { addressOf } from "./route.ts";

const SHARE_BURST_MS = 50;
/** A longer time is most likely a pause of the machine, and not the request's doing. */
const MOST_CHARGED_MS = 20;
/** What the socket that follows a join costs: its handshake, its snapshot and its leaving. */
const SOCKET_MS = 2;
/** What a request costs outside its handler: reading it and its body, and sending the reply. */
const REQUEST_MS = 0.2;
/** Enough for a classroom to load every page at once, but not for anybody to go on like that. */
const FILES = { perSecond: 150, burst: 8000, message: "" };
const LARGE_BODY_BYTES = 8 * 1024;
/** A slow link must not keep the turn from the others at its address. */
const LONGEST_TURN_MS = 250;

export function isJoin({ method, path }: Request): boolean {
  return method === "POST" && /\/(?:connections|seats)\/?$/i.test(path);
}

/** The page and its files. A classroom loads a few thousand at once, and each takes the thread for only a moment. */
function isForFile({ method, path }: Request): boolean {
  return method === "GET" && /^\/(?:$|(?:assets|content|m|r)\/)/.test(path);
}

/** One request of an address begins in each turn of the event loop, and all but those for files share its time. */
export function fairShare({ addressSharePercent: percent }: Limits): RequestHandler {
  const turns = new AddressQueue(0);
  const fileTurns = new AddressQueue(0);
  const files = new RateLimiter<string>(FILES);
  const time = new RateLimiter<string>({ perSecond: percent * 10, burst: SHARE_BURST_MS, message: "" });
  return (request, _response, next) => {
    const address = addressOf(request);
    if (isForFile(request)) {
      return fileTurns.take(address, async () => {
        const wait = percent >= 100 ? 0 : files.wait(address, performance.now());
        if (wait > 0) await sleep(wait);
        files.spend(address, performance.now(), 1);
        next();
      });
    }
    return turns.take(address, async () => {
      if (percent >= 100) return next();
      const wait = time.wait(address, performance.now());
      if (wait > 0) await sleep(wait);
      const unseenMs = isJoin(request) ? SOCKET_MS : REQUEST_MS;
      const began = performance.now();
      next();
      // This comes after the promises that the request has set going, and before anybody else's work.
      await new Promise((resolve) => process.nextTick(resolve));
      const now = performance.now();
      time.spend(address, now, Math.min(now - began, MOST_CHARGED_MS) + unseenMs);
    });
  };
}

/**
 * An address's costly requests are answered one at a time, each followed by a rest so many times as long.
 * `waitOf` can hold one back for more milliseconds.
 */
export function oneAtATime(
  isCostly: (request: Request) => boolean,
  restFactor = 10,
  waitOf: (address: string) => number = () => 0,
): RequestHandler {
  const turns = new AddressQueue(restFactor);
  return (request, response, next) => {
    if (!isCostly(request)) return next();
    const address = addressOf(request);
    return turns.take(address, async () => {
      const wait = waitOf(address);
      if (wait > 0) await sleep(wait);
      if (request.socket.destroyed) return;
      const over = Promise.withResolvers<void>();
      const timer = setTimeout(over.resolve, LONGEST_TURN_MS);
      response.once("close", over.resolve);
      next();
      await over.promise;
      clearTimeout(timer);
    });
  };
}

/** One that is compressed or has no stated length may turn out to be. */
export function hasLargeBody({ headers }: Request): boolean {
  if (headers["content-encoding"] !== undefined || headers["transfer-encoding"] !== undefined) return true;
  return Number(headers["content-length"]) > LARGE_BODY_BYTES;
}
