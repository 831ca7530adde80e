// What only the leader can do. Each function runs inside `LiveRoom.run`, after `requireLeader`.
import type { Seat, Strength, SystemInput } from "../../shared/core/game.ts";
import { Refusal, refusal, rejected } from "../../shared/core/refusal.ts";
import { counted } from "../../shared/core/text.ts";
import type { MatchRecord, Player, SeatRecord } from "../store/store.ts";
import { freeSeat } from "./facts.ts";
import { hashToken, newToken } from "./identity.ts";
import type { LiveRoom } from "./live-room.ts";
import { LoadedMatch, newMatchRecord } from "./loaded-match.ts";
import { addSeat, removeSeat } from "./player-commands.ts";
import type { Settings } from "./requests.ts";
import { seatRecord, withBan, withSeat, withTokenRevoked } from "./roster.ts";

export function requireLeader(room: LiveRoom, seat: Seat): void {
  if (room.record.leader !== seat) throw refusal("not-leader", "Only the room's leader can do that.");
}

export function start(room: LiveRoom): void {
  const { record, game } = room.match;
  if (record.phase !== "lobby") throw refusal("wrong-phase", "The match has started already.");
  const players = room.record.seats.map(({ seat, name, bot }): Player =>
    bot ? { seat, name, bot } : { seat, name },
  );
  const { min } = game.seats(record.config);
  if (players.length < min) throw refusal("too-few-players", `This game needs ${counted(min, "player")}.`);

  const seats = players.map(({ seat }) => seat);
  const bots = players.filter(({ bot }) => bot).map(({ seat }) => seat);
  const input: SystemInput = { type: "@start", seats, bots, leader: room.record.leader ?? undefined };
  const started: MatchRecord = {
    ...record,
    players,
    phase: "playing",
    startedAt: room.services.clock.wall(),
  };

  // A rehearsal, so that a start which needs work first, or which the rules refuse, has changed nothing.
  const rehearsal = new LoadedMatch(room.services, started).runner.play(input, null, 0, [], (order) =>
    room.prepared(order),
  );
  if (!("entry" in rehearsal)) throw rejected(rehearsal);

  // The runner is made again because the seed takes in the nonces that are here now.
  room.replaceMatch(started);
  room.tell(input, null);
  for (const { seat } of players) room.tellPresence(seat);
}

/** A new match with a new secret in the same room, for the same seats. */
export function rematch(room: LiveRoom, abandon: boolean): void {
  const { record, game } = room.match;
  if (record.phase === "lobby") throw refusal("wrong-phase", "The next match is waiting to start already.");
  if (record.phase === "playing" && !abandon) {
    throw refusal("wrong-phase", `The match is still being played. Send {"abandon": true} to give it up.`);
  }
  room.replaceMatch(newMatchRecord(room.services, record.code, game, record.config));
}

/** `config` has been read already, from what `wantedConfig` gave. */
export function changeSettings(room: LiveRoom, settings: Settings, config?: unknown): void {
  const { leader } = settings;
  if (leader !== undefined && room.presence.isAway(person(room, leader).seat))
    throw refusal("wrong-phase", "That player is away, and cannot lead.");
  if (config !== undefined) configure(room, config);
  const { record } = room;
  room.update({
    ...record,
    public: settings.public ?? record.public,
    locked: settings.locked ?? record.locked,
    bans: settings.liftBans ? [] : record.bans,
    ...(leader === undefined ? {} : { leader, absentLeader: null }),
  });
}

/** The leader cannot see secret settings, so `keep` names those that stay as they are. */
export function wantedConfig(room: LiveRoom, { config, keep = [] }: Settings): object {
  requireLobby(room);
  const kept = Object.entries(room.match.record.config as object).filter(([key]) => keep.includes(key));
  return { ...Object.fromEntries(kept), ...config };
}

function requireLobby({ match }: LiveRoom): void {
  if (match.record.phase !== "lobby")
    throw refusal("wrong-phase", "Settings can be changed only before the start.");
}

function configure(room: LiveRoom, config: unknown): void {
  const { record, game } = room.match;
  requireLobby(room);
  const { max } = game.seats(config);
  if (room.record.seats.length > max) {
    throw refusal(
      "full",
      `That has ${counted(max, "seat")}, and ${room.record.seats.length} players are here.`,
    );
  }
  room.replaceMatch({ ...record, config });
}

function person(room: LiveRoom, seat: Seat): SeatRecord {
  const record = seatRecord(room.record, seat);
  if (record.bot) throw refusal("bad-request", `${record.name} is a bot.`);
  return record;
}

export function addBot(room: LiveRoom, strength: Strength): { seat: Seat } {
  const { game } = room.match;
  if (!game.hasBots) throw refusal("bad-request", `${game.title} has no bots.`);
  const seat = freeSeat(room.record, room.match, room.services.limits, true);
  if (seat instanceof Refusal) throw seat;
  // No token has an empty hash, so nobody can take this seat's place.
  addSeat(room, { seat, name: `Bot ${seat + 1}`, bot: strength }, "", { guest: null, address: null });
  return { seat };
}

export function mute(room: LiveRoom, seat: Seat, muted: boolean): void {
  room.update(withSeat(room.record, { ...seatRecord(room.record, seat), muted }));
}

export function kick(room: LiveRoom, seat: Seat, ban: boolean): void {
  if (seat === room.record.leader)
    throw refusal("bad-request", "The leader cannot be kicked. Leave instead.");
  if (ban) room.update(withBan(room.record, person(room, seat).seat));
  removeSeat(room, seat, ban ? "banned" : "kicked");
}

/** A new token for a player who has lost theirs. The old one stops working. */
export function handBack(room: LiveRoom, seat: Seat): { seat: Seat; token: string } {
  const record = person(room, seat);
  if (room.presence.isHere(seat))
    throw refusal("wrong-phase", `${record.name} is here, so that seat is not lost.`);
  const token = newToken(room.services.entropy);
  room.update(
    withSeat(withTokenRevoked(room.record, seat, "handed-on"), { ...record, tokenHash: hashToken(token) }),
  );
  return { seat, token };
}
