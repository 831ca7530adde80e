// A server's list of the public rooms on players' hosts. It only passes their addresses on, and connects to none.
import { matchMaker } from "@colyseus/core";
import { type Request, Router } from "express";
import { z } from "zod";
import { CODE_LENGTH } from "../../../shared/core/invite-code.ts";
import { parse } from "../../../shared/core/parse.ts";
import type { ListedHost } from "../../../shared/core/protocol.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { cleanText, excerpt } from "../../../shared/core/text.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { addressOf, tokenOf } from "../../http/lookup.ts";
import type { OpenFeature } from "../feature.ts";
import { hashToken } from "../../rooms/identity.ts";
import { isPrivate } from "../../base/network/addresses.ts";
import { baseUrl } from "../../base/network/base-url.ts";
import { NAME_LENGTH } from "./mdns.ts";

export const LISTING_MS = 30_000;
export const MOST_ROOMS = 20;
const MOST_HOSTS = 100;
const MOST_FROM_ONE_ADDRESS = 10;
const REQUESTS_A_MINUTE = 600;
/** In Colyseus's presence, which the processes of a cluster share. */
const HASH = "parea:directory";

const line = (most: number): z.ZodType<string> =>
  z.string().transform((text) => excerpt(cleanText(text), most));

export const hostSchema = z.object({
  name: line(NAME_LENGTH),
  url: baseUrl,
  rooms: z
    .array(
      z.object({
        code: z
          .string()
          .length(CODE_LENGTH)
          .regex(/^[A-Z0-9]+$/),
        game: line(40),
        summary: line(80),
        phase: z.enum(["lobby", "playing", "finished"]),
        leader: line(64).nullable(),
        players: z.int().min(0).max(9999),
        vacancy: z.boolean(),
      }),
    )
    .max(MOST_ROOMS),
});

interface Entry {
  host: ListedHost;
  /** The address that it was listed from. */
  from: string;
  until: number;
}

/** A LAN address that was listed across the internet is of use only behind the same router. */
function isWithinReach({ host, from }: Entry, visitor: string): boolean {
  return !isPrivate(new URL(host.url).hostname) || isPrivate(from) || from === visitor;
}

/** Only who knows an entry's key, which its host made up, can change it. */
function idOf(request: Request): string {
  const key = tokenOf(request) ?? "";
  if (key.length < 16)
    throw refusal("bad-token", "A listing needs a key of 16 characters or more as its bearer token.");
  return hashToken(key);
}

function shared<T>(call: T | Promise<T>): Promise<T> {
  return Promise.resolve(call).catch(() => {
    throw refusal("unavailable", "The directory cannot be read right now.", 2);
  });
}

export function directory(takesListings: boolean): OpenFeature {
  return ({ services: { clock } }) => {
    const requests = new RateLimiter<string>(perMinute(REQUESTS_A_MINUTE, "listings"));

    async function entries(): Promise<Map<string, Entry>> {
      const live = new Map<string, Entry>();
      for (const [id, json] of Object.entries(await shared(matchMaker.presence.hgetall(HASH)))) {
        const entry = JSON.parse(json) as Entry;
        if (entry.until > clock.wall()) live.set(id, entry);
        else await shared(matchMaker.presence.hdel(HASH, id));
      }
      return live;
    }

    const routes = Router();
    routes.get("/api/directory", async (request, response) => {
      const listed = takesListings ? [...(await entries()).values()] : [];
      const hosts = listed
        .filter((entry) => isWithinReach(entry, addressOf(request)))
        .map(({ host }) => host);
      response.json(hosts.sort((a, b) => a.name.localeCompare(b.name) || a.url.localeCompare(b.url)));
    });

    routes.post("/api/directory", async (request, response) => {
      if (!takesListings) throw refusal("not-found", "This server lists no other host's rooms.");
      const [id, from] = [idOf(request), addressOf(request)];
      requests.take(from, clock.now());
      const host = parse(hostSchema, request.body, "");
      if (host.rooms.length === 0) {
        await shared(matchMaker.presence.hdel(HASH, id));
        return void response.json({});
      }
      const others = [...(await entries())].filter(([other]) => other !== id);
      // A host that was killed and is back has a new key, and takes the place of its old entry.
      const former = others.filter(([, entry]) => entry.from === from && entry.host.url === host.url);
      const alike = others.filter(([, entry]) => entry.from === from).length - former.length;
      if (others.length - former.length >= MOST_HOSTS || alike >= MOST_FROM_ONE_ADDRESS) {
        throw refusal(
          "full",
          `The directory lists at most ${MOST_HOSTS} hosts, and ${MOST_FROM_ONE_ADDRESS} from one address.`,
        );
      }
      for (const [other] of former) await shared(matchMaker.presence.hdel(HASH, other));
      const entry: Entry = { host, from, until: clock.wall() + LISTING_MS };
      await shared(matchMaker.presence.hset(HASH, id, JSON.stringify(entry)));
      response.json({});
    });
    return { routes, close: async () => {} };
  };
}
