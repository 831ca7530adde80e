import type { Request } from "express";
import type { z } from "zod";
import { normalCode } from "../../shared/core/invite-code.ts";
import { parse } from "../../shared/core/parse.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { requests } from "../../shared/core/requests.ts";
import { AddressQueue } from "../base/address-queue.ts";
import { perMinute, RateLimiter } from "../base/rate-limiter.ts";
import type { Rooms } from "../cluster/rooms.ts";
import type { Services } from "../rooms/services.ts";
import type { Lookup } from "./lookup.ts";
import { addressOf } from "./route.ts";

type MakeRoom = (wish: z.output<typeof requests.newRoom>, request: Request) => Promise<string>;

/** Makes a room of a game, or from a replay. One small request can have a long journal copied, so that is limited. */
export function roomMaker(services: Services, rooms: Rooms, lookup: Lookup, configs: AddressQueue): MakeRoom {
  const { limits, clock } = services;
  const copies = new AddressQueue(1);
  const copied = new RateLimiter<string>(
    perMinute(limits.copiedEntriesPerMinute, "entries of replays copied"),
  );

  return async ({ from, ...wish }, request) => {
    const address = addressOf(request);
    if (!from) return configs.take(address, () => rooms.create(parse(requests.newMatch, wish, "")));
    const source = await lookup.match(request, normalCode(from.match));
    if ((wish.game ?? source.game) !== source.game || Object.keys(wish.config).length > 0)
      throw refusal("bad-request", "With from, the game and its config are those of that match.");
    return copies.take(address, async () => {
      copied.take(address, clock.now());
      const code = await rooms.createFrom({ source, seq: from.seq }, wish.public);
      copied.spend(address, clock.now(), from.seq - 1);
      return code;
    });
  };
}
