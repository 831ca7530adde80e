import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import { replies } from "../../../shared/core/replies.ts";
import type { Lookup } from "../../http/lookup.ts";
import { addressOf, type Caller, route, type Route, tokenOf } from "../../http/route.ts";
import { hashToken } from "../../rooms/identity.ts";
import type { QuickMatch } from "./quick-match.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";

const tag = "Quick match";

/** Gives the ticket's hash. */
const ticketHolder: Caller<string> = {
  token: {
    name: "ticket",
    description: "A quick match ticket. Once there is a room, it is the seat's token.",
  },
  identify(request) {
    const token = tokenOf(request);
    if (token === undefined) throw refusal("bad-token", `Send the ticket as "Authorization: Bearer TOKEN".`);
    return hashToken(token);
  },
};

export function quickMatchRoutes(quickMatch: QuickMatch, lookup: Lookup): Route[] {
  return [
    route({
      at: "POST /api/queue",
      docs: { id: "joinQueue", tag, summary: "Look for a quick match" },
      caller: { guest: "optional", account: true, identify: (request) => lookup.personOf(request) },
      body: z.object({ game: z.string(), name: z.string().default(""), bots: z.boolean().default(false) }),
      status: 201,
      reply: accountReplies.QueueTicket,
      handle: ({ who: { account, name }, body, request }) =>
        quickMatch.join(
          { ...body, name: name ?? body.name },
          {
            address: addressOf(request),
            guest: request.get("Parea-Guest") ?? null,
            account,
          },
        ),
    }),
    route({
      at: "GET /api/queue",
      docs: {
        id: "readQueue",
        tag,
        summary: "See how the search stands",
        description: "Ask every second until `code` is set. Then add a nonce, to say that you are in.",
      },
      caller: ticketHolder,
      reply: accountReplies.QueueReport,
      handle: ({ who }) => quickMatch.report(who),
    }),
    route({
      at: "POST /api/queue/leave",
      docs: { id: "leaveQueue", tag, summary: "Stop looking" },
      caller: ticketHolder,
      reply: replies.Empty,
      handle: ({ who }) => quickMatch.leave(who),
    }),
  ];
}
