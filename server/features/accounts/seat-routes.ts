// An account's seats. Its token is never a seat's: it only buys a new token for a seat that it holds.
import { Router } from "express";
import { z } from "zod";
import { normalCode } from "../../../shared/core/invite-code.ts";
import { parse } from "../../../shared/core/parse.ts";
import type { HeldRoom } from "../../../shared/features/accounts/protocol.ts";
import { addressOf, codeOf } from "../../http/lookup.ts";
import { hashToken, newToken, visitorOf } from "../../rooms/identity.ts";
import type { LiveRoom } from "../../rooms/live-room.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import { departureRefusal, withSeat, withTokenRevoked } from "../../rooms/roster.ts";
import type { Services } from "../../rooms/services.ts";
import type { HeldToken } from "./queries/held-seats.ts";
import type { BanKeys, RoomRecord, SeatRecord } from "../../store/store.ts";
import { sessionOf } from "./sessions.ts";

export const MOST_TOKENS = 200;

export const claims = z.object({
  seats: z
    .array(z.object({ code: z.string().max(64), token: z.string() }))
    .max(MOST_TOKENS)
    .default([]),
});
export const entry = z.object({ token: z.string().optional() });

/** The account's seat here, preferring the one whose token it has in hand. A ban on any seat that it had holds for all. */
function ownSeat(room: RoomRecord, held: HeldToken[], inHand: string | null): SeatRecord | undefined {
  const marks = new Set(held.flatMap(({ mark }) => mark ?? []));
  if (room.bans.some(({ guest, address }) => marks.has(guest ?? address ?? "")))
    throw departureRefusal("banned");
  const own = room.seats.filter((seat) => held.some(({ tokenHash }) => tokenHash === seat.tokenHash));
  return own.find(({ tokenHash }) => tokenHash === inHand) ?? own[0];
}

/** The device that had the seat is told why it stopped, and can take it back the same way. */
function continueIn(room: LiveRoom, seat: SeatRecord, tokenHash: string, marks: BanKeys): void {
  room.update(withSeat(withTokenRevoked(room.record, seat.seat, "continued"), { ...seat, tokenHash, marks }));
  room.feed.dismiss(room.feed.connectionOf(seat.seat), departureRefusal("continued"));
  room.presence.disconnected(seat.seat);
  room.presence.requested(seat.seat);
}

export function seatRoutes(services: Services, rooms: Rooms): Router {
  const { store, clock, entropy, games } = services;
  const router = Router();

  router.post("/account/seats", async (request, response) => {
    const { account } = await sessionOf(services, request);
    const { seats } = parse(claims, request.body ?? {}, "");
    const keys = seats.map(({ code, token }) => ({ code: normalCode(code), tokenHash: hashToken(token) }));
    await store.people.claimSeats(account.id, keys, clock.wall());
    const seated = await store.people.seatedRooms(account.id);
    response.json(
      seated.map(({ room, seat, game, config, phase, at }): HeldRoom => ({
        code: room.code,
        game,
        summary: games.find(({ id }) => id === game)?.summary(config) ?? "",
        phase,
        others: room.seats.filter((other) => other.seat !== seat).map(({ name }) => name),
        at,
        ...(room.move?.stage === "gone" && { moved: true }),
      })),
    );
  });

  router.post("/matches/:code/account-seat", async (request, response) => {
    const { account } = await sessionOf(services, request);
    const code = codeOf(request);
    const { token: kept } = parse(entry, request.body ?? {}, "");
    const caller = { token: kept, address: addressOf(request), guest: request.get("Parea-Guest") };
    const { tokenHash: inHand, marks } = visitorOf(caller, code);
    if (inHand !== null)
      await store.people.claimSeats(account.id, [{ code, tokenHash: inHand }], clock.wall());

    // A room where the account never sat is not looked for, so codes cannot be guessed here.
    const held = await store.people.heldTokens(account.id, code);
    if (held.length === 0) return void response.json({ seat: null, token: null });
    const room = await rooms.find(code);
    const found = await room.run(() => ownSeat(room.record, held, inHand));
    if (!found) return void response.json({ seat: null, token: null });
    if (found.tokenHash === inHand) return void response.json({ seat: found.seat, token: kept });

    // The account holds the new token before the seat has it, so a crash in between loses nothing.
    const token = newToken(entropy);
    await store.people.holdToken(account.id, { code, tokenHash: hashToken(token) }, marks, clock.wall());
    const heldNow = await store.people.heldTokens(account.id, code);
    response.json(
      await room.run(() => {
        const seat = ownSeat(room.record, heldNow, null);
        if (!seat) return { seat: null, token: null };
        continueIn(room, seat, hashToken(token), marks);
        return { seat: seat.seat, token };
      }),
    );
  });

  return router;
}
