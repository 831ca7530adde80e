// What keeps one address's requests from holding up everybody's moves.
import type { Request, RequestHandler } from "express";
import { refusal } from "../../shared/core/refusal.ts";
import { Turns } from "../turns.ts";
import { addressOf } from "./lookup.ts";

const LARGE_BODY_BYTES = 8 * 1024;
/** A slow link must not keep the turn from the others at its address. */
const LONGEST_TURN_MS = 250;
const DEEPEST_JSON = 32;
/** Reading takes time for each object and list, and three bytes make one. */
const MOST_JSON_PARTS = 20_000;

/** One request of an address begins in each turn of the event loop. */
export function oneATurn(): RequestHandler {
  const turns = new Turns(0);
  return (request, _response, next) => turns.take(addressOf(request), () => next());
}

/** An address's costly requests are answered one at a time, and for a quarter of the time at most. */
export function oneAtATime(isCostly: (request: Request) => boolean = () => true): RequestHandler {
  const turns = new Turns(3);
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
    const character = String.fromCharCode(body[i] as number);
    if (character === '"') isInString = !isInString;
    else if (isInString) i += Number(character === "\\");
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (++depth > DEEPEST_JSON)
        throw refusal("bad-request", `A body can be nested at most ${DEEPEST_JSON} deep.`);
      if (++parts > MOST_JSON_PARTS)
        throw refusal("too-large", `A body can have at most ${MOST_JSON_PARTS} objects and lists.`);
    }
  }
}
