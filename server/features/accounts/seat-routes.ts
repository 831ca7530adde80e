// An account's seats. Its token is never a seat's: it only buys a new token for a seat that it holds.
import { z } from "zod";
import type { Seat } from "../../../shared/core/game.ts";
import { normalCode } from "../../../shared/core/invite-code.ts";
import type { HeldRoom } from "../../../shared/features/accounts/protocol.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import { codeOf } from "../../http/lookup.ts";
import { addressOf, route, type Route } from "../../http/route.ts";
import { hashToken, newToken, type Visitor, visitorOf } from "../../rooms/identity.ts";
import { continueIn } from "../../rooms/player-commands.ts";
import { departureRefusal, withSeat } from "../../rooms/roster.ts";
import type { RoomRecord, SeatRecord } from "../../store/store.ts";
import type { HeldToken, SeatedRoom } from "./queries/held-seats.ts";
import type { AccountServices } from "./queries/queries.ts";
import { accountReplies } from "../../../shared/features/accounts/replies.ts";
import { type Session, signedIn } from "./sessions.ts";

export const MOST_TOKENS = 200;

const tag = "Accounts";
const claim = z.object({ code: z.string().max(64), token: z.string() });
const NO_SEAT = { seat: null, token: null };

/** The account's seat here, preferring the one whose token it has in hand. A ban on any seat that it had holds for all. */
function ownSeat(room: RoomRecord, held: HeldToken[], inHand: string | null): SeatRecord | undefined {
  const keys = new Set(held.flatMap(({ banKey }) => banKey ?? []));
  if (room.bans.some(({ guest, address }) => keys.has(guest ?? address ?? "")))
    throw departureRefusal("banned");
  const own = room.seats.filter((seat) => held.some(({ tokenHash }) => tokenHash === seat.tokenHash));
  return own.find(({ tokenHash }) => tokenHash === inHand) ?? own[0];
}

export function seatRoutes(services: AccountServices, rooms: Rooms): Route[] {
  const { queries, clock, entropy, games } = services;
  const session = signedIn(services);

  function heldRoom({ room, seat, game, config, phase, at }: SeatedRoom): HeldRoom {
    return {
      code: room.code,
      game,
      summary: games.find(({ id }) => id === game)?.summary(config) ?? "",
      phase,
      others: room.seats.filter((other) => other.seat !== seat).map(({ name }) => name),
      at,
      ...(room.move?.stage === "gone" && { moved: true }),
    };
  }

  async function enter(
    { account: { id: account }, tokenHash: device }: Session,
    code: string,
    { tokenHash: inHand, banKeys }: Visitor,
    kept: string | null,
  ): Promise<{ seat: Seat | null; token: string | null }> {
    if (inHand !== null)
      await queries.claimSeats(account, [{ code, tokenHash: inHand }], clock.wall(), device);

    // A room where the account never sat is not looked for, so codes cannot be guessed here.
    const held = await queries.heldTokens(account, code);
    if (held.length === 0) return NO_SEAT;
    const room = await rooms.find(code);
    const found = await room.run((draft) => {
      const seat = ownSeat(draft.record, held, inHand);
      // A seat that was taken as a guest is the account's from now on.
      if (seat?.tokenHash === inHand && seat.marks.person !== banKeys.person)
        draft.record = withSeat(draft.record, { ...seat, marks: banKeys });
      return seat;
    });
    if (!found) return NO_SEAT;
    if (found.tokenHash === inHand) return { seat: found.seat, token: kept };

    // The account holds the new token before the seat has it, so a crash in between loses nothing.
    const token = newToken(entropy);
    await queries.holdToken(account, { code, tokenHash: hashToken(token) }, banKeys, clock.wall(), device);
    const heldNow = await queries.heldTokens(account, code);
    return room.run((draft) => {
      const seat = ownSeat(draft.record, heldNow, null);
      if (!seat) return NO_SEAT;
      continueIn(draft, seat, hashToken(token), banKeys);
      return { seat: seat.seat, token };
    });
  }

  return [
    route({
      at: "POST /api/account/seats",
      docs: { id: "claimSeats", tag, summary: "Join seats to the account, and list its latest rooms" },
      caller: session,
      body: z.object({ seats: z.array(claim).max(MOST_TOKENS).default([]) }),
      reply: z.array(accountReplies.HeldRoom),
      async handle({ who: { account, tokenHash: device }, body }) {
        const keys = body.seats.map(({ code, token }) => ({
          code: normalCode(code),
          tokenHash: hashToken(token),
        }));
        await queries.claimSeats(account.id, keys, clock.wall(), device);
        return (await queries.seatedRooms(account.id)).map(heldRoom);
      },
    }),
    route({
      at: "POST /api/matches/:code/account-seat",
      docs: {
        id: "enterAsAccount",
        tag,
        summary: "Get the token of the account's seat in a room",
        description:
          "A `token` that works joins the account and comes back; otherwise the account's seat gets a new one. Both fields are `null` when it has no seat.",
      },
      caller: { ...session, guest: "optional" },
      body: z.object({ token: z.string().optional() }),
      reply: accountReplies.AccountSeat,
      handle({ who, body: { token }, request }) {
        const code = codeOf(request);
        const visitor = visitorOf(
          { token, address: addressOf(request), guest: request.get("Parea-Guest"), account: who.account.id },
          code,
        );
        return enter(who, code, visitor, token ?? null);
      },
    }),
  ];
}
