import { say } from "../rooms/chat.ts";
import { act, addNonce, choose, leave } from "../rooms/player-commands.ts";
import { requests } from "../../shared/core/requests.ts";
import { look, type Lookup } from "./lookup.ts";
import { replies } from "../../shared/core/replies.ts";
import { route, type Route } from "./route.ts";

const tag = "Playing";

export function playerRoutes({ player, member }: Lookup): Route[] {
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
      caller: player,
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
      docs: { id: "leave", tag, summary: "Give up the seat" },
      caller: player,
      reply: replies.Progress,
      handle: ({ who }) => who.change((draft, seat) => leave(draft, seat, "left")),
    }),
  ];
}
