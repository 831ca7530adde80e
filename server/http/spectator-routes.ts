import { z } from "zod";
import { replies } from "../../shared/core/replies.ts";
import { requests } from "../../shared/core/requests.ts";
import type { RateLimiter } from "../base/rate-limiter.ts";
import type { Draft } from "../rooms/draft.ts";
import type { Visitor } from "../rooms/identity.ts";
import { requireLeader } from "../rooms/leader-commands.ts";
import { identify } from "../rooms/roster.ts";
import { addScreen } from "../rooms/screens.ts";
import { kickSpectator, muteSpectator, spectatorsHere, watch } from "../rooms/spectator-commands.ts";
import { look, type Lookup } from "./lookup.ts";
import { route, type Route } from "./route.ts";

/** A room that has neither a leader nor a screen takes its first screen from anybody, as it does its first player. */
function requireRightToAddScreen({ record }: Draft, visitor: Visitor): void {
  const seat = identify(record, visitor);
  if (record.leader !== null || record.screens?.length) requireLeader(record, seat);
}

export function spectatorRoutes({ newcomer, visitor, leader }: Lookup, joins: RateLimiter<string>): Route[] {
  return [
    route({
      at: "POST /api/matches/:code/spectators",
      docs: {
        id: "watch",
        tag: "Playing",
        summary: "Watch under a name",
        description: "The token lets its holder chat, and come back into a locked room.",
        conflict: "The room has the most spectators that it can.",
      },
      caller: newcomer,
      limits: [joins],
      body: requests.spectator,
      status: 201,
      reply: replies.NewSpectator,
      handle: ({ who, body }) => who.room.run((draft) => watch(draft, who.visitor, body)),
    }),
    route({
      at: "POST /api/matches/:code/screens",
      docs: {
        id: "addScreen",
        tag: "Leading",
        summary: "Add a shared screen",
        description:
          "Its token watches, and can start a match, set up the next and open a vote. In a room with no leader and no screen, this needs no token.",
        conflict: "The room has the most screens that it can.",
      },
      caller: visitor,
      limits: [joins],
      status: 201,
      reply: replies.NewScreen,
      handle: ({ who }) =>
        who.room.run((draft) => {
          requireRightToAddScreen(draft, who.visitor);
          return addScreen(draft);
        }),
    }),
    route({
      at: "GET /api/matches/:code/spectators",
      docs: { id: "listSpectators", tag: "Playing", summary: "List the named spectators who are connected" },
      caller: visitor,
      reply: z.array(replies.Spectator),
      handle: ({ who }) => look(who, spectatorsHere),
    }),
    route({
      at: "POST /api/matches/:code/spectators/:spectator/mute",
      docs: { id: "muteSpectator", tag: "Leading", summary: "Mute a spectator" },
      caller: leader,
      body: requests.mute,
      reply: replies.Progress,
      handle: ({ who, body, request }) =>
        who.change((draft) => muteSpectator(draft, String(request.params.spectator), body.muted)),
    }),
    route({
      at: "POST /api/matches/:code/spectators/:spectator/kick",
      docs: { id: "kickSpectator", tag: "Leading", summary: "Remove a spectator" },
      caller: leader,
      body: requests.kick,
      reply: replies.Progress,
      handle: ({ who, body, request }) =>
        who.change((draft) => kickSpectator(draft, String(request.params.spectator), body.ban)),
    }),
  ];
}
