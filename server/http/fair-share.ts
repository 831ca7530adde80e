// What keeps one address's requests from holding up everybody's moves.
import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import type { Request, RequestHandler } from "express";
import type { Limits } from "../../shared/core/limits.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { Allowance } from "../allowance.ts";
import { Turns } from "../turns.ts";
import { addressOf } from "./lookup.ts";

const SHARE_BURST_MS = 50;
/** A longer turn is most likely a pause of the machine, and not the request's doing. */
const MOST_CHARGED_MS = 20;
/** What the socket that follows a join costs: its handshake, its snapshot and its leaving. */
const SOCKET_MS = 2;
const LARGE_BODY_BYTES = 8 * 1024;
/** A slow link must not keep the turn from the others at its address. */
const LONGEST_TURN_MS = 250;
const DEEPEST_JSON = 32;
/** Reading takes time for each object and list, and three bytes make one. */
const MOST_JSON_PARTS = 20_000;
const [QUOTE, ESCAPE, LIST, LIST_END, OBJECT, OBJECT_END] = Buffer.from('"\\[]{}');

/** One request of an address begins in each turn of the event loop, and such turns get their share of the time. */
export function fairShare({ addressSharePercent: percent }: Limits): RequestHandler {
  const turns = new Turns(0);
  const time = new Allowance<string>({ perSecond: percent * 10, burst: SHARE_BURST_MS, message: "" });
  return (request, _response, next) => {
    const address = addressOf(request);
    return turns.take(address, async () => {
      if (percent >= 100) return next();
      const wait = time.wait(address, performance.now());
      if (wait > 0) await sleep(wait);
      const isJoin = request.method === "POST" && /\/(?:connections|seats)\b/i.test(request.path);
      const began = performance.now();
      next();
      await turn();
      const now = performance.now();
      time.spend(address, now, Math.min(now - began, MOST_CHARGED_MS) + (isJoin ? SOCKET_MS : 0));
    });
  };
}

/** An address's costly requests are answered one at a time, each followed by a rest so many times as long. */
export function oneAtATime(isCostly: (request: Request) => boolean, restFactor = 10): RequestHandler {
  const turns = new Turns(restFactor);
  return (request, response, next) => {
    if (!isCostly(request)) return next();
    return turns.take(addressOf(request), async () => {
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

/** Looks at a body before it is parsed. Deep nesting is slow to read, and overflows the stack of what walks it. */
export function requirePlainJson(body: Buffer): void {
  let [depth, parts, isInString] = [0, 0, false];
  for (let i = 0; i < body.length; i++) {
    const byte = body[i];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) i += Number(byte === ESCAPE);
    else if (byte === LIST_END || byte === OBJECT_END) depth--;
    else if (byte === LIST || byte === OBJECT) {
      if (++depth > DEEPEST_JSON)
        throw refusal("bad-request", `A body can be nested at most ${DEEPEST_JSON} deep.`);
      if (++parts > MOST_JSON_PARTS)
        throw refusal("too-large", `A body can have at most ${MOST_JSON_PARTS} objects and lists.`);
    }
  }
}
