import { z } from "zod";
import { replies } from "../../shared/core/replies.ts";
import { requests } from "../../shared/core/requests.ts";
import type { RateLimiter } from "../base/rate-limiter.ts";
import { kickSpectator, muteSpectator, spectatorsHere, watch } from "../rooms/spectator-commands.ts";
import { look, type Lookup } from "./lookup.ts";
import { route, type Route } from "./route.ts";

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
      handle: ({ who, body }) => who.room.run((draft) => watch(draft, who.visitor, body.name)),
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
