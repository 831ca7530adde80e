import type { Request } from "express";
import type { Seat } from "../../shared/core/game.ts";
import type { Progress } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import type { AddressQueue } from "../base/address-queue.ts";
import { perMinute, RateLimiter } from "../base/rate-limiter.ts";
import {
  addBot,
  changeSettings,
  handBack,
  kick,
  mute,
  start,
  wantedConfig,
} from "../rooms/leader-commands.ts";
import { requests, type Settings } from "../../shared/core/requests.ts";
import type { Services } from "../rooms/services.ts";
import { readConfig } from "../rooms/slow-work.ts";
import type { Lookup, Seated } from "./lookup.ts";
import { replies } from "../../shared/core/replies.ts";
import { addressOf, route, type Route } from "./route.ts";

const tag = "Leading";

interface Context {
  services: Services;
  lookup: Lookup;
  /** Each address's configs are read in turn, so that a change which is slow to read cannot undo a later one. */
  configs: AddressQueue;
}

function targetOf(request: Request): Seat {
  const seat = String(request.params.seat);
  if (!/^\d{1,4}$/.test(seat)) throw refusal("bad-request", "A seat is a whole number.");
  return Number(seat);
}

export function leaderRoutes({ services, lookup: { leader, leaderOrScreen }, configs }: Context): Route[] {
  const { limits, clock } = services;
  const newConfigs = new RateLimiter<string>(perMinute(limits.newMatchesPerMinute, "changes of config"));

  async function applySettings(who: Seated, settings: Settings, address: string): Promise<Progress> {
    if (!settings.config) return who.change((draft) => changeSettings(draft, settings));
    const { game, wanted } = await who.run((draft) => {
      // Reading a board or a pack is as much work as making a match with it.
      newConfigs.take(address, clock.now());
      return { game: draft.game, wanted: wantedConfig(draft, settings) };
    });
    const config = await readConfig(services, game, wanted);
    return who.change((draft) => changeSettings(draft, settings, config));
  }

  return [
    route({
      at: "POST /api/matches/:code/start",
      docs: {
        id: "start",
        tag,
        summary: "Start the match",
        conflict: "It has started already, has too few players, or the game says why it cannot start.",
      },
      caller: leaderOrScreen,
      reply: replies.Progress,
      handle: ({ who }) => who.change(start),
    }),
    route({
      at: "POST /api/matches/:code/settings",
      docs: {
        id: "changeSettings",
        tag,
        summary: "Change the room's settings",
        description:
          "`config` replaces the old one before the start, but for the secret settings that `keep` names.",
      },
      caller: leader,
      body: requests.settings,
      reply: replies.Progress,
      handle: ({ who, body, request }) =>
        configs.take(addressOf(request), () => applySettings(who, body, addressOf(request))),
    }),
    route({
      at: "POST /api/matches/:code/bots",
      docs: { id: "addBot", tag, summary: "Seat a bot" },
      caller: leader,
      body: requests.bot,
      reply: replies.SeatNumber,
      handle: ({ who, body }) => who.run((draft) => addBot(draft, body.strength)),
    }),
    route({
      at: "POST /api/matches/:code/seats/:seat/mute",
      docs: { id: "mute", tag, summary: "Mute a player" },
      caller: leader,
      body: requests.mute,
      reply: replies.Progress,
      handle: ({ who, body, request }) => who.change((draft) => mute(draft, targetOf(request), body.muted)),
    }),
    route({
      at: "POST /api/matches/:code/seats/:seat/kick",
      docs: { id: "kick", tag, summary: "Remove a player or a bot" },
      caller: leader,
      body: requests.kick,
      reply: replies.Progress,
      handle: ({ who, body, request }) => who.change((draft) => kick(draft, targetOf(request), body.ban)),
    }),
    route({
      at: "POST /api/matches/:code/seats/:seat/token",
      docs: { id: "handBack", tag, summary: "Make a new token for an absent player who has lost theirs" },
      caller: leader,
      reply: replies.SeatToken,
      handle: ({ who, request }) => who.run((draft) => handBack(draft, targetOf(request))),
    }),
  ];
}
