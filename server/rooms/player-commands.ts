// What any player can do.
import { isSystemInput, type Seat } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import { SPECTATORS_SEAT } from "../../shared/core/protocol.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { readLine } from "../../shared/core/text.ts";
import type { BanKeys, Departure, Player } from "../store/store.ts";
import type { Draft } from "./draft.ts";
import { freeSeat, mostSeats } from "./facts.ts";
import { hashToken, newToken, type Visitor } from "./identity.ts";
import { newMatchRecord } from "./loaded-match.ts";
import { distinctName, formerSeat, isMuted, withLeaver } from "./people.ts";
import {
  admitNewcomer,
  departureRefusal,
  holderOf,
  isEmptyChair,
  seatRecord,
  withBan,
  withEmptyChair,
  withoutSeat,
  withoutSpectator,
  withSeat,
  withTokenRevoked,
} from "./roster.ts";

export function takeSeat(
  draft: Draft,
  { banKeys }: Visitor,
  { name: typed, nonce }: { name: string; nonce?: string },
): { seat: Seat; token: string } {
  const { limits, entropy } = draft.services;
  const name = readLine(typed, "A name", limits.nameCharacters);
  admitNewcomer(draft.record, banKeys);
  const free = freeSeat(draft.record, draft.match, draft.seatRange, limits);
  if (free instanceof Refusal) throw free;
  const mayRejoin = draft.match.phase === "finished" || draft.seatRange.rejoin;
  const seat = (mayRejoin ? formerSeat(draft.record, banKeys, draft.match.id) : undefined) ?? free;

  const token = newToken(entropy);
  const { seats } = draft.record;
  const bot = seats.findLast((other) => other.bot);
  if (bot && seats.length >= mostSeats(draft.seatRange, limits)) removeSeat(draft, bot.seat, "left");
  addSeat(draft, { seat, name }, hashToken(token), banKeys);
  if (nonce !== undefined) addNonce(draft, seat, { match: draft.match.id, nonce });
  draft.afterwards(() => draft.room.presence.requested(seat));
  return { seat, token };
}

export function addSeat(draft: Draft, wish: Player, tokenHash: string, marks: BanKeys): void {
  const others = draft.match.players.filter(({ seat }) => seat !== wish.seat);
  const player = { ...wish, name: distinctName(wish.name, [...draft.record.seats, ...others]) };
  if (draft.match.phase === "playing") {
    draft.tell(player.bot ? { type: "@join", bot: true } : { type: "@join" }, player.seat);
    draft.match = { ...draft.match, players: [...others, player].sort((a, b) => a.seat - b.seat) };
  }
  const muted = isMuted(draft.record, marks);
  draft.record = withSeat(withoutSpectator(draft.record, marks), { ...player, tokenHash, muted, marks });
}

export function removeSeat(draft: Draft, seat: Seat, departure: Departure): void {
  const { presence } = draft.room;
  const { id, phase, nonces, players } = draft.match;
  const place = players.some((player) => player.seat === seat) ? { match: id, seat } : undefined;
  sendOff(draft, seat, departure);
  draft.record = withLeaver(draft.record, seatRecord(draft.record, seat), place);
  draft.record = withoutSeat(draft.record, seat, (other) => presence.isHere(other));
  draft.afterwards(() => presence.forget(seat));
  if (phase === "lobby")
    draft.match = { ...draft.match, nonces: nonces.filter((given) => given.seat !== seat) };
  if (phase === "playing")
    draft.tell({ type: "@leave", ...(departure !== "left" && { kicked: true }) }, seat);
}

/** The rules cannot keep a person in a room. If they will not take `@leave`, the seat stays for them, empty and away. */
export function leave(draft: Draft, seat: Seat, departure: Departure): void {
  const { presence } = draft.room;
  removeSeat(draft, seat, departure);
  draft.fallback = (instead) => {
    sendOff(instead, seat, departure);
    instead.record = withEmptyChair(instead.record, seat, (other) => presence.isHere(other));
    instead.afterwards(() => presence.left(seat));
    // Empty seats must not keep everybody out of a room that nobody is left to lead.
    if (instead.record.leader === null) nextMatch(instead);
  };
}

/** A new match with a new secret in the same room, for the same players. */
export function nextMatch(draft: Draft): void {
  const { code, config } = draft.match;
  draft.replaceMatch(newMatchRecord(draft.services, code, draft.game, config));
  for (const { seat } of draft.record.seats.filter(isEmptyChair)) removeSeat(draft, seat, "left");
}

/** Ends the seat's token, and its connection. */
export function sendOff(draft: Draft, seat: Seat, departure: Departure): void {
  const { feed } = draft.room;
  const player = seatRecord(draft.record, seat);
  if (departure === "banned") draft.record = withBan(draft.record, player);
  draft.record = withTokenRevoked(draft.record, player, departure);
  draft.afterwards(() => feed.dismiss(feed.connectionOf(seat), departureRefusal(departure)));
}

/** A nonce that comes after the start, or for another match, is too late and changes nothing. */
export function addNonce(draft: Draft, seat: Seat, { match, nonce }: { match: string; nonce: string }): void {
  draft.room.rates.actions.take(seat, draft.services.clock.now());
  const { id, phase, nonces } = draft.match;
  if (phase !== "lobby" || id !== match) return;
  const all = [...nonces.filter((given) => given.seat !== seat), { seat, nonce: nonce.toLowerCase() }];
  draft.match = { ...draft.match, nonces: all.sort((a, b) => a.seat - b.seat) };
}

/** Returns the action's place in the journal. An id that was taken before gets the same answer again. */
export function act(draft: Draft, seat: Seat, wish: { id: string; action: unknown; match?: string }): number {
  const { match, rates } = draft.room;
  const isForThisMatch = (wish.match ?? draft.match.id) === draft.match.id;
  // Before the rate: to refuse a resend would tell its player that a stored move was not made.
  const known = isForThisMatch ? match.seqByActionId.get(seat)?.get(wish.id) : undefined;
  if (known !== undefined) return known;
  rates.actions.take(seat, draft.services.clock.now());
  if (!isForThisMatch) throw refusal("wrong-phase", "That action is for another match than the room's.");

  const action = parse(draft.game.action, wish.action, "action");
  if (isSystemInput(action)) throw refusal("bad-request", "Types that start with @ belong to the room.");
  if (draft.match.phase === "lobby") throw refusal("wrong-phase", "The match has not started yet.");
  if (draft.match.phase === "finished") throw refusal("wrong-phase", "The match is over.");
  return draft.tell(action, seat, wish.id);
}

export function say(draft: Draft, { tokenHash }: Visitor, typed: string): void {
  const { limits, clock } = draft.services;
  const speaker = holderOf(draft.record, tokenHash);
  if (!speaker) throw refusal("needs-seat", "To chat, take a seat or watch under a name.");
  const seat = "seat" in speaker ? speaker.seat : SPECTATORS_SEAT;
  if (speaker.muted) throw refusal("muted", "The leader has muted you.");
  if (seat === SPECTATORS_SEAT && draft.record.spectatorChat === false)
    throw refusal("muted", "The leader has turned the spectators' chat off.");
  draft.room.rates.chat.take(seat === SPECTATORS_SEAT ? speaker.tokenHash : seat, clock.now());
  const text = readLine(typed, "A chat line", limits.chatCharacters);
  draft.line = { n: (draft.room.chat.at(-1)?.n ?? 0) + 1, seat, name: speaker.name, text };
}
