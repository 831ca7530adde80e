import { say } from "../rooms/chat.ts";
import type { Draft } from "../rooms/draft.ts";
import type { Visitor } from "../rooms/identity.ts";
import { act, addNonce, choose, leave } from "../rooms/player-commands.ts";
import { identify } from "../rooms/roster.ts";
import { removeScreen } from "../rooms/screens.ts";
import { removeSpectator } from "../rooms/spectator-commands.ts";
import { requests } from "../../shared/core/requests.ts";
import { look, type Lookup } from "./lookup.ts";
import { replies } from "../../shared/core/replies.ts";
import { route, type Route } from "./route.ts";

const tag = "Playing";

function goAway(draft: Draft, visitor: Visitor): void {
  const seat = identify(draft.record, visitor);
  const spectator = draft.record.spectators?.find(({ tokenHash }) => tokenHash === visitor.tokenHash);
  if (seat !== null) leave(draft, seat, "left");
  else if (spectator) removeSpectator(draft, spectator, "left");
  else removeScreen(draft, visitor.tokenHash as string);
}

export function playerRoutes({ player, actor, member }: Lookup): Route[] {
  return [
    route({
      at: "POST /api/matches/:code/actions",
      docs: {
        id: "act",
        tag,
        summary: "Make a move",
        description:
          "The reply comes once the move is stored. An `id` that this seat has used in the match gives the same `seq` again and changes nothing, so after a timeout or a 503, send the same request again.",
        conflict: "The rules refuse the action, or its match is not being played.",
      },
      caller: actor,
      body: requests.act,
      reply: replies.Ack,
      handle: ({ who, body }) => who.run((draft, seat) => ({ seq: act(draft, seat, body) })),
    }),
    route({
      at: "POST /api/matches/:code/chat",
      docs: { id: "chat", tag, summary: "Say a line, as a player or as a named spectator" },
      caller: member,
      body: requests.chat,
      reply: replies.Progress,
      async handle({ who, body }) {
        // A token that has ended is refused with its reason.
        await look(who, () => {});
        return who.room.change((draft) => say(draft, who.visitor, body.text));
      },
    }),
    route({
      at: "POST /api/matches/:code/choice",
      docs: {
        id: "choose",
        tag,
        summary: "Make the seat's choice, such as its team",
        conflict: "The match has started.",
      },
      caller: player,
      body: requests.choice,
      reply: replies.Progress,
      handle: ({ who, body }) => who.change((draft, seat) => choose(draft, seat, body)),
    }),
    route({
      at: "POST /api/matches/:code/nonce",
      docs: {
        id: "addNonce",
        tag,
        summary: "Add to the match's seed",
        description: "It counts only before the start.",
      },
      caller: player,
      body: requests.nonce,
      reply: replies.Progress,
      handle: ({ who, body }) => who.change((draft, seat) => addNonce(draft, seat, body)),
    }),
    route({
      at: "POST /api/matches/:code/leave",
      docs: { id: "leave", tag, summary: "Give up the seat, or go as a spectator or a screen" },
      caller: member,
      reply: replies.Progress,
      handle: ({ who: { room, visitor } }) => room.change((draft) => goAway(draft, visitor)),
    }),
  ];
}
