// What any player can do. Each function runs inside `LiveRoom.run`, and refuses before it changes anything.
import { isSystemInput, type Seat } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import { Refusal, refusal, rejected } from "../../shared/core/refusal.ts";
import { readLine } from "../../shared/core/text.ts";
import type { Departure, BanKeys, Player } from "../store/store.ts";
import { freeSeat, mostSeats } from "./facts.ts";
import { hashToken, newToken, type Visitor } from "./identity.ts";
import type { LiveRoom } from "./live-room.ts";
import {
  admitNewcomer,
  departureRefusal,
  seatRecord,
  withoutSeat,
  withSeat,
  withTokenRevoked,
} from "./roster.ts";

export function takeSeat(
  room: LiveRoom,
  { marks }: Visitor,
  wish: { name: string; nonce?: string },
): { seat: Seat; token: string } {
  const { limits, entropy } = room.services;
  const name = readLine(wish.name, "A name", limits.nameCharacters);
  admitNewcomer(room.record, marks);
  const seat = freeSeat(room.record, room.match, limits);
  if (seat instanceof Refusal) throw seat;

  const token = newToken(entropy);
  const bot = room.record.seats.findLast((other) => other.bot);
  if (bot && room.record.seats.length >= mostSeats(room.match, limits)) removeSeat(room, bot.seat, "left");
  addSeat(room, { seat, name }, hashToken(token), marks);
  if (wish.nonce !== undefined) addNonce(room, seat, room.match.record.id, wish.nonce);
  room.presence.requested(seat);
  return { seat, token };
}

export function addSeat(room: LiveRoom, player: Player, tokenHash: string, marks: BanKeys): void {
  const { phase, players } = room.match.record;
  if (phase === "playing") {
    room.tell(player.bot ? { type: "@join", bot: true } : { type: "@join" }, player.seat);
    room.updateMatch({ players: [...players, player] });
  }
  room.update(withSeat(room.record, { ...player, tokenHash, muted: false, marks }));
}

export function removeSeat(room: LiveRoom, seat: Seat, departure: Departure): void {
  const revoked = withTokenRevoked(room.record, seat, departure);
  room.update(withoutSeat(revoked, seat, (other) => room.presence.isHere(other)));
  room.presence.forget(seat);
  room.feed.dismiss(room.feed.connectionOf(seat), departureRefusal(departure));
  const { phase, nonces } = room.match.record;
  if (phase === "lobby") room.updateMatch({ nonces: nonces.filter((given) => given.seat !== seat) });
  room.tell({ type: "@leave" }, seat);
}

/** A nonce that comes after the start, or for another match, is too late and changes nothing. */
export function addNonce(room: LiveRoom, seat: Seat, match: string, nonce: string): void {
  const { id, phase, nonces } = room.match.record;
  if (phase !== "lobby" || id !== match) return;
  const others = nonces.filter((given) => given.seat !== seat);
  room.updateMatch({
    nonces: [...others, { seat, nonce: nonce.toLowerCase() }].sort((a, b) => a.seat - b.seat),
  });
}

/** Returns the action's place in the journal. An id that was taken before gets the same answer again. */
export function act(room: LiveRoom, seat: Seat, id: string, sent: unknown): number {
  const { match, services } = room;
  // Before the rate: to refuse a resend would tell its player that a stored move was not made.
  const known = match.seqOf(seat, id);
  if (known !== undefined) return known;
  room.rates.actions.take(seat, services.clock.now());

  const action = parse(match.game.action, sent, "action");
  if (isSystemInput(action)) throw refusal("bad-request", "Types that start with @ belong to the room.");
  room.tellPresence(seat);
  if (match.record.phase === "lobby") throw refusal("wrong-phase", "The match has not started yet.");
  if (match.record.phase === "finished") throw refusal("wrong-phase", "The match is over.");
  if (room.isJournalFull) {
    throw refusal(
      "journal-full",
      `This match has reached its limit of ${services.limits.journalEntries} entries.`,
    );
  }
  const result = room.play(action, seat, id);
  if (typeof result !== "number") throw rejected(result);
  return result;
}

export function say(room: LiveRoom, seat: Seat, typed: string): void {
  const { limits, clock } = room.services;
  const { name, muted } = seatRecord(room.record, seat);
  if (muted) throw refusal("muted", "The leader has muted you.");
  room.rates.chat.take(seat, clock.now());
  const text = readLine(typed, "A chat line", limits.chatCharacters);
  const line = { n: (room.chat.at(-1)?.n ?? 0) + 1, seat, name, text };
  room.chat = [...room.chat, line].slice(-limits.chatLinesKept);
  room.gate.writeChat(line, line.n - limits.chatLinesKept);
  room.feed.send([...room.feed.viewers.keys()], { type: "chat", body: [line] });
}
