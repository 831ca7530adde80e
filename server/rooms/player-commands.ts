// What any player can do.
import { type Game, isSystemInput, type Seat } from "../../shared/core/game.ts";
import { copyJson } from "../../shared/core/json.ts";
import { joinInput } from "../../shared/core/lineup.ts";
import { parse } from "../../shared/core/parse.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { spectatorInput } from "../../shared/core/spectator-input.ts";
import { readLine } from "../../shared/core/text.ts";
import type { BanKeys, Departure, Player, SeatRecord } from "../store/store.ts";
import type { Actor } from "./action-ids.ts";
import type { Draft } from "./draft.ts";
import { freeSeat, mostSeats } from "./facts.ts";
import { hashToken, newToken, type Visitor } from "./identity.ts";
import { newMatchRecord } from "./loaded-match.ts";
import { oldSeat, wishedSeat } from "./old-seats.ts";
import { distinctName, formerSeat, isMuted, withLeaver } from "./people.ts";
import {
  admitNewcomer,
  departureRefusal,
  isEmptyChair,
  seatRecord,
  usersSeat,
  waitingIn,
  withBan,
  withEmptyChair,
  withoutSeat,
  withoutSpectator,
  withSeat,
  withTokenRevoked,
} from "./roster.ts";

/** Every viewer is sent each seat's choice. */
export const MOST_CHOICE_CHARACTERS = 1000;

/** Whoever the program has signed in gets the seat that they have already, on any device. */
export function takeSeat(
  draft: Draft,
  { banKeys, name: known }: Visitor,
  { name: typed, nonce, choice, seat: wish }: { name: string; nonce?: string; choice?: unknown; seat?: Seat },
): { seat: Seat; token: string } {
  const { limits, entropy } = draft.services;
  const token = newToken(entropy);
  const own = usersSeat(draft.record, banKeys);
  if (own) {
    continueIn(draft, own, hashToken(token), banKeys);
    return { seat: own.seat, token };
  }

  const name = known ?? readLine(typed, "A name", limits.nameCharacters);
  admitNewcomer(draft.record, banKeys);
  const free = freeSeat(draft.record, draft.match, draft.seatRange, limits);
  if (free instanceof Refusal) throw free;
  const mayRejoin = draft.match.phase === "finished" || draft.seatRange.rejoin;
  const former = mayRejoin ? formerSeat(draft.record, banKeys, draft.match.id) : undefined;
  const seat = wishedSeat(draft, wish) ?? former ?? free;

  const { seats } = draft.record;
  const isFull = seats.length >= mostSeats(draft.seatRange, limits);
  const bot = seats.find((other) => other.seat === seat) ?? seats.findLast((other) => isFull && other.bot);
  if (bot) removeSeat(draft, bot.seat, "left");
  addSeat(
    draft,
    { seat, name },
    hashToken(token),
    banKeys,
    choice === undefined ? undefined : readChoice(draft, choice),
  );
  if (nonce !== undefined) addNonce(draft, seat, { match: draft.match.id, nonce });
  draft.afterwards(() => draft.room.presence.requested(seat));
  return { seat, token };
}

/** The device that had the seat is told why it stopped, and can take it back the same way. */
export function continueIn(draft: Draft, seat: SeatRecord, tokenHash: string, banKeys: BanKeys): void {
  const { presence } = draft.room;
  sendOff(draft, seat.seat, "continued");
  draft.record = withSeat(draft.record, { ...seat, tokenHash, marks: banKeys });
  draft.afterwards(() => {
    presence.disconnected(seat.seat);
    presence.requested(seat.seat);
  });
}

export function addSeat(
  draft: Draft,
  wish: Player,
  tokenHash: string,
  marks: BanKeys,
  given?: unknown,
): void {
  const choice = oldSeat(draft.match, wish.seat)?.choice ?? given;
  const played = draft.match.phase === "lobby" ? [] : draft.match.players;
  const others = played.filter(({ seat }) => seat !== wish.seat);
  const waiting = waitingIn(withoutSpectator(draft.record, marks));
  const player = { ...wish, name: distinctName(wish.name, [...draft.record.seats, ...others, ...waiting]) };
  if (draft.match.phase === "playing") {
    draft.tell(joinInput(draft.game, { ...player, choice }), player.seat);
    draft.match = { ...draft.match, players: [...others, player].sort((a, b) => a.seat - b.seat) };
  }
  const muted = isMuted(draft.record, marks);
  const record = { ...player, tokenHash, muted, marks, ...(choice !== undefined && { choice }) };
  draft.record = withSeat(withoutSpectator(draft.record, marks), record);
}

/** A choice stays with its seat, through rematches and changes of the settings. */
export function choose(
  draft: Draft,
  by: Seat,
  { choice, seat = by }: { choice: unknown; seat?: Seat },
): void {
  draft.room.rates.actions.take(by, draft.services.clock.now());
  if (seat !== by && by !== draft.record.leader)
    throw refusal("not-leader", "Only the room's leader can choose for another seat.");
  if (draft.match.phase !== "lobby")
    throw refusal("wrong-phase", "Choices can be changed only before the start.");
  if (oldSeat(draft.match, seat))
    throw refusal("wrong-phase", "That seat keeps what it chose in the replay.");
  draft.record = withSeat(draft.record, {
    ...seatRecord(draft.record, seat),
    choice: readChoice(draft, choice),
  });
}

function readChoice({ game }: Draft, given: unknown): unknown {
  if (!game.choice) throw refusal("bad-request", `${game.title} has nothing to choose.`);
  const choice = copyJson(parse(game.choice, given, "choice"));
  if (JSON.stringify(choice).length <= MOST_CHOICE_CHARACTERS) return choice;
  throw refusal("too-large", `A choice can have at most ${MOST_CHOICE_CHARACTERS} characters of JSON.`);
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
export function nextMatch(draft: Draft, config = draft.match.config, game: Game = draft.game): void {
  const { seats } = draft.record;
  draft.record = {
    ...draft.record,
    seats: game.id === draft.game.id ? seats : seats.map(({ choice: _ofTheOldGame, ...seat }) => seat),
    vote: undefined,
  };
  draft.replaceMatch(newMatchRecord(draft.services, draft.match.code, game, config));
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
export function act(
  draft: Draft,
  actor: Actor,
  wish: { id: string; action: unknown; match?: string },
): number {
  const { match, rates } = draft.room;
  const isForThisMatch = (wish.match ?? draft.match.id) === draft.match.id;
  // Before the rate: to refuse a resend would tell its player that a stored move was not made.
  const known = isForThisMatch ? match.actionIds.seqOf(actor, wish.id) : undefined;
  if (known !== undefined) return known;
  rates.actions.take(actor, draft.services.clock.now());
  if (!isForThisMatch) throw refusal("wrong-phase", "That action is for another match than the room's.");

  const action = parse(draft.game.action, wish.action, "action");
  if (isSystemInput(action)) throw refusal("bad-request", "Types that start with @ belong to the room.");
  if (draft.match.phase === "lobby") throw refusal("wrong-phase", "The match has not started yet.");
  if (draft.match.phase === "finished") throw refusal("wrong-phase", "The match is over.");
  return typeof actor === "number"
    ? draft.tell(action, actor, wish.id)
    : draft.tell(spectatorInput(actor, action), null, wish.id);
}
