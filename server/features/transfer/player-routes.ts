// What players do about a transfer: offer, choose, fetch the link, call it off, and follow an old invite.
import { type Request, Router } from "express";
import { z } from "zod";
import type { Seat } from "../../../shared/core/game.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { codeOf, type Seated } from "../../http/lookup.ts";
import { replies, text } from "../../../shared/core/replies.ts";
import { anyone, route, type Route, tokenOf } from "../../http/route.ts";
import type { Draft } from "../../rooms/draft.ts";
import { hashToken } from "../../rooms/identity.ts";
import type { FeatureContext } from "../feature.ts";
import type { TransferQueries } from "./queries.ts";
import { cancelInvitation, chooseHost, linkKey, offerToHost } from "./room-commands.ts";
import type { StoredRooms } from "./stored-rooms.ts";

/** The lead cannot pass on in a fenced room, so after this long any player may call the transfer off. */
export const PATIENCE_MS = 60_000;

const tag = "Transfer";
const link = z.object({ path: text.describe("Relative to the host's base URL.") }).meta({ id: "MoveLink" });

export function playerRoutes(
  { services: { clock }, lookup }: FeatureContext,
  stored: StoredRooms,
  transfers: TransferQueries,
): Route[] {
  function runLimited<T>(who: Seated, command: (draft: Draft, seat: Seat) => T): Promise<T> {
    return who.run((draft, seat) => {
      draft.room.rates.actions.take(seat, clock.now());
      return command(draft, seat);
    });
  }

  /** Safe at any moment, because the receiver activates only once this host has released the room. */
  async function liftFence(request: Request): Promise<boolean> {
    const room = await stored.read(request);
    const tokenHash = hashToken(tokenOf(request) ?? "");
    const seat = room?.seats.find((other) => other.tokenHash === tokenHash)?.seat;
    if (room?.move?.stage !== "fenced" || seat === undefined) return false;
    if (seat !== room.leader && seat !== room.move.seat && clock.wall() - room.move.at < PATIENCE_MS)
      throw refusal(
        "not-leader",
        "In its first minute, only the leader or the new host can call a transfer off.",
      );
    return transfers.endFence(room.code, room.move.link, null);
  }

  return [
    route({
      at: "POST /api/matches/:code/hosting/offer",
      docs: { id: "offerToHost", tag, summary: "Offer to host the room" },
      caller: lookup.player,
      body: z.strictObject({ offers: z.boolean().default(true) }),
      reply: replies.Empty,
      handle: ({ who, body }) => runLimited(who, (draft, seat) => offerToHost(draft, seat, body.offers)),
    }),
    route({
      at: "POST /api/matches/:code/hosting/choose",
      docs: {
        id: "chooseHost",
        tag,
        summary: "As the leader, choose the next host",
        description: "Without a `seat`, it draws among those who offer and are here.",
      },
      caller: lookup.leader,
      body: z.strictObject({ seat: z.int().optional() }),
      reply: replies.SeatNumber,
      handle: ({ who, body }) => who.run((draft) => chooseHost(draft, body.seat)),
    }),
    route({
      at: "POST /api/matches/:code/hosting/link",
      docs: { id: "readMoveLink", tag, summary: "As the chosen seat, get the link for `parea host --adopt`" },
      caller: lookup.player,
      reply: link,
      handle: ({ who, request }) =>
        runLimited(who, (draft, seat) => ({
          path: `adopt/${draft.record.code}/${linkKey(draft, seat, tokenOf(request) ?? "")}`,
        })),
    }),
    route({
      at: "POST /api/matches/:code/hosting/cancel",
      docs: { id: "cancelMove", tag, summary: "Call the transfer off" },
      // A fenced room cannot be loaded, so the handler looks for the seat in the store first.
      caller: { ...anyone, token: lookup.player.token },
      reply: replies.Empty,
      async handle({ request, response }) {
        if (await liftFence(request)) return;
        await runLimited(await lookup.player.identify(request, response), cancelInvitation);
      },
    }),
    route({
      at: "GET /adopt/:code/:key",
      caller: anyone,
      handle: ({ response }) =>
        void response
          .type("text")
          .send(
            'Paste this link under "Take over a room" on your own host, or run: parea host --adopt LINK\n',
          ),
    }),
  ];
}

/** A browser gets the page instead, which knows whether it has a seat to take along, and goes on from there. */
export function redirects(stored: StoredRooms): Router {
  return Router().get("/m/:code", async (request, response, next) => {
    response.vary("Accept");
    if (request.get("Accept")?.includes("text/html")) return next();
    const room = await stored.read(request);
    if (!stored.hasTries(request)) return next();
    if (!room) stored.missed(request);
    // Never a permanent redirect: the room may come back.
    if (room?.move?.stage === "gone") response.redirect(302, `${room.move.to}m/${codeOf(request)}`);
    else next();
  });
}
