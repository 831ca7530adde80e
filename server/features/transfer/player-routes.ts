// What players do about a move: offer, choose, fetch the link, call it off, and follow an old invite.
import { type Request, Router } from "express";
import { z } from "zod";
import type { Seat } from "../../../shared/core/game.ts";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { codeOf, tokenOf } from "../../http/lookup.ts";
import type { FeatureContext } from "../feature.ts";
import { cancelInvitation, chooseHost, linkKey, offerToHost } from "./room-commands.ts";
import { hashToken } from "../../rooms/identity.ts";
import { requireLeader } from "../../rooms/leader-commands.ts";
import type { LiveRoom } from "../../rooms/live-room.ts";
import type { StoredRooms } from "./stored-rooms.ts";

/** The lead cannot pass on in a fenced room, so after this long any player may call the move off. */
export const PATIENCE_MS = 60_000;

export const offer = z.strictObject({ offers: z.boolean().default(true) });
export const choice = z.strictObject({ seat: z.int().optional() });

export function playerRoutes({ services, lookup }: FeatureContext, stored: StoredRooms): Router {
  const { clock, store } = services;
  const router = Router();

  function forPlayers(
    path: string,
    command: (room: LiveRoom, seat: Seat, request: Request) => object | void,
  ): void {
    router.post(`/api/matches/:code/hosting/${path}`, async (request, response) => {
      const reply = await lookup.asSeat(request, (room, seat) => {
        room.rates.actions.take(seat, clock.now());
        return command(room, seat, request);
      });
      response.json(reply ?? {});
    });
  }

  /** Safe at any moment, because the receiver activates only once this host has released the room. */
  router.post("/api/matches/:code/hosting/cancel", async (request, response, next) => {
    const room = await stored.read(request);
    const tokenHash = hashToken(tokenOf(request) ?? "");
    const seat = room?.seats.find((other) => other.tokenHash === tokenHash)?.seat;
    if (room?.move?.stage !== "fenced" || seat === undefined) return next();
    if (seat !== room.leader && seat !== room.move.seat && clock.wall() - room.move.at < PATIENCE_MS) {
      throw refusal(
        "not-leader",
        "In its first minute, only the leader or the new host can call a move off.",
      );
    }
    if (await store.moves.endFence(room.code, room.move.link, null)) response.json({});
    else next();
  });
  forPlayers("cancel", cancelInvitation);
  forPlayers("offer", (room, seat, { body }) => offerToHost(room, seat, parse(offer, body ?? {}, "").offers));
  forPlayers("choose", (room, seat, { body }) => {
    requireLeader(room, seat);
    return chooseHost(room, parse(choice, body ?? {}, "").seat);
  });
  forPlayers("link", (room, seat, request) => ({
    path: `adopt/${room.record.code}/${linkKey(room, seat, tokenOf(request) ?? "")}`,
  }));

  router.get("/adopt/:code/:key", (_request, response) => {
    response.type("text").send("This link is for a terminal, not a browser: parea host --adopt LINK\n");
  });
  return router;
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
