// A server's list of the public rooms on players' hosts. It only passes their addresses on, and connects to none.
import { z } from "zod";
import { CODE_LENGTH } from "../../../shared/core/invite-code.ts";
import type { ListedHost } from "../../../shared/core/protocol.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { cleanText, excerpt } from "../../../shared/core/text.ts";
import type { Clock } from "../../base/clock.ts";
import { isPrivate } from "../../base/network/addresses.ts";
import { baseUrl } from "../../base/network/base-url.ts";
import { perMinute, RateLimiter } from "../../base/rate-limiter.ts";
import { replies } from "../../../shared/core/replies.ts";
import { addressOf, anyone, type Caller, route, type Route, tokenOf } from "../../http/route.ts";
import { hashToken } from "../../rooms/identity.ts";
import { commonStore } from "../../transport/matchmaker.ts";
import type { FeatureContext } from "../feature.ts";
import { NAME_LENGTH } from "./mdns.ts";

export const LISTING_MS = 30_000;
export const MOST_ROOMS = 20;
const MOST_HOSTS = 100;
const MOST_FROM_ONE_ADDRESS = 10;
const REQUESTS_A_MINUTE = 600;
const HASH = "parea:directory";

const line = (most: number): z.ZodType<string> =>
  z.string().transform((text) => excerpt(cleanText(text), most));

const hostSchema = z.object({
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

/** Only who knows an entry's key, which its host made up, can change it. Gives the entry's id. */
function listedHost(takesListings: boolean): Caller<string> {
  return {
    token: {
      name: "listing",
      description: "A key of 16 characters or more, which the listed host makes up.",
    },
    identify(request) {
      if (!takesListings) throw refusal("not-found", "This server lists no other host's rooms.");
      const key = tokenOf(request) ?? "";
      if (key.length >= 16) return hashToken(key);
      throw refusal("bad-token", "A listing needs a key of 16 characters or more as its bearer token.");
    },
  };
}

function shared<T>(call: T | Promise<T>): Promise<T> {
  return Promise.resolve(call).catch(() => {
    throw refusal("unavailable", "The directory cannot be read right now.", 2);
  });
}

async function liveEntries(clock: Clock): Promise<[id: string, entry: Entry][]> {
  const live: [string, Entry][] = [];
  for (const [id, json] of Object.entries(await shared(commonStore().hgetall(HASH)))) {
    const entry = JSON.parse(json) as Entry;
    if (entry.until > clock.wall()) live.push([id, entry]);
    else await shared(commonStore().hdel(HASH, id));
  }
  return live;
}

async function enter(clock: Clock, id: string, host: ListedHost, from: string): Promise<void> {
  if (host.rooms.length === 0) {
    await shared(commonStore().hdel(HASH, id));
    return;
  }
  const others = (await liveEntries(clock)).filter(([other]) => other !== id);
  // A host that was killed and is back has a new key, and takes the place of its old entry.
  const former = others.filter(([, entry]) => entry.from === from && entry.host.url === host.url);
  const alike = others.filter(([, entry]) => entry.from === from).length - former.length;
  if (others.length - former.length >= MOST_HOSTS || alike >= MOST_FROM_ONE_ADDRESS) {
    throw refusal(
      "full",
      `The directory lists at most ${MOST_HOSTS} hosts, and ${MOST_FROM_ONE_ADDRESS} from one address.`,
    );
  }
  for (const [other] of former) await shared(commonStore().hdel(HASH, other));
  const entry: Entry = { host, from, until: clock.wall() + LISTING_MS };
  await shared(commonStore().hset(HASH, id, JSON.stringify(entry)));
}

export function directoryRoutes({ services: { clock } }: FeatureContext, takesListings: boolean): Route[] {
  return [
    route({
      at: "GET /api/directory",
      docs: { id: "readDirectory", tag: "Host", summary: "List the hosts in this server's directory" },
      caller: anyone,
      reply: z.array(replies.ListedHost),
      handle: async ({ request }) =>
        (takesListings ? await liveEntries(clock) : [])
          .filter(([, entry]) => isWithinReach(entry, addressOf(request)))
          .map(([, { host }]) => host)
          .sort((a, b) => a.name.localeCompare(b.name) || a.url.localeCompare(b.url)),
    }),
    route({
      at: "POST /api/directory",
      docs: {
        id: "listHost",
        tag: "Host",
        summary: "Put a host in this server's directory",
        description: "Repeat it to renew the entry. No rooms remove it.",
        conflict: "The directory is full.",
      },
      caller: listedHost(takesListings),
      limits: [new RateLimiter(perMinute(REQUESTS_A_MINUTE, "listings"))],
      body: hostSchema,
      reply: replies.Empty,
      handle: ({ who, body, request }) => enter(clock, who, body, addressOf(request)),
    }),
  ];
}
