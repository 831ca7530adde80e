// Who leads, and what only the leader can do.
import type { Game, Seat, Strength } from "../../shared/core/game.ts";
import { choiceOf, startInput } from "../../shared/core/lineup.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { counted } from "../../shared/core/text.ts";
import type { Player, RoomRecord, SeatRecord } from "../store/store.ts";
import type { Draft } from "./draft.ts";
import { freeSeat } from "./facts.ts";
import { hashToken, newToken } from "./identity.ts";
import { fewestPlayers, goOn } from "./old-seats.ts";
import { withMute } from "./people.ts";
import { addSeat, leave, nextMatch } from "./player-commands.ts";
import type { Settings } from "../../shared/core/requests.ts";
import { NO_TOKEN, seatRecord, withSeat, withTokenRevoked } from "./roster.ts";
import { rotate, withSittingOut } from "./rotation.ts";
import { noteScreening, removeScreen } from "./screens.ts";

export function requireLeader({ leader }: RoomRecord, seat: Seat | null): void {
  if (seat === null || leader !== seat) throw refusal("not-leader", "Only the room's leader can do that.");
}

/** A leader who is away lends the role to somebody who is here, and has it back on returning. */
export function followPresence(draft: Draft): void {
  const { presence } = draft.room;
  const { leader, absentLeader, seats } = draft.record;
  const heir = seats.find((other) => presence.isHere(other.seat))?.seat;
  if (absentLeader !== null && presence.isHere(absentLeader)) {
    draft.record = { ...draft.record, leader: absentLeader, absentLeader: null };
  } else if (leader !== null && presence.of(leader) === "away" && heir !== undefined) {
    draft.record = { ...draft.record, leader: heir, absentLeader: absentLeader ?? leader };
  }
  draft.hasNews = true;
}

export function start(draft: Draft): void {
  if (draft.match.phase !== "lobby") throw refusal("wrong-phase", "The match has started already.");
  const players = draft.record.seats.map(({ seat, name, bot }): Player =>
    bot ? { seat, name, bot } : { seat, name },
  );
  const min = fewestPlayers(draft.match, draft.seatRange);
  if (players.length < min) throw refusal("too-few-players", `This game needs ${counted(min, "player")}.`);
  const { game, record, room } = draft;
  const why =
    !draft.match.from && room.match.runner.cannotStart(record.seats.map((seat) => choiceOf(game, seat)));
  if (why) throw refusal("cannot-start", why);
  if (game.realtime) room.services.tickLoad.requireSpace(room.services.limits.realtimeBusyPercent);

  if (draft.match.from) goOn(draft, players);
  else {
    // It is made anew because the seed takes in the nonces that are here now.
    draft.replaceMatch({ ...draft.match, players, phase: "playing", startedAt: draft.services.clock.wall() });
    draft.tell(startInput(game, record.seats, record.leader ?? undefined), null);
  }
  draft.record = withSittingOut({ ...record, vote: undefined });
  noteScreening(draft);
}

/** With `game`, it also replaces a match that is waiting to start. `config` has been read already. */
export function rematch(draft: Draft, abandon: boolean, config?: unknown, game?: Game): void {
  const { phase } = draft.match;
  if (phase === "lobby" && !game) throw refusal("wrong-phase", "The next match is waiting to start already.");
  if (phase === "playing" && !abandon) {
    throw refusal("wrong-phase", `The match is still being played. Send {"abandon": true} to give it up.`);
  }
  nextMatch(draft, config, game);
  rotate(draft);
}

/** `config` has been read already, from what `wantedConfig` gave. */
export function changeSettings(draft: Draft, settings: Settings, config?: unknown): void {
  const { leader } = settings;
  if (leader !== undefined && draft.room.presence.of(person(draft, leader).seat) === "away")
    throw refusal("wrong-phase", "That player is away, and cannot lead.");
  if (config !== undefined) configure(draft, config);
  if (settings.removeScreens) for (const screen of draft.record.screens ?? []) removeScreen(draft, screen);
  const { record } = draft;
  draft.record = {
    ...record,
    public: settings.public ?? record.public,
    locked: settings.locked ?? record.locked,
    spectatorChat: settings.spectatorChat ?? record.spectatorChat,
    bans: settings.liftBans ? [] : record.bans,
    ...(leader === undefined ? {} : { leader, absentLeader: null }),
  };
}

/** The leader cannot see secret settings, so `keep` names those that stay as they are. */
export function wantedConfig(draft: Draft, { config, keep = [] }: Settings): object {
  requireLobby(draft);
  const kept = Object.entries(draft.match.config as object).filter(([key]) => keep.includes(key));
  return { ...Object.fromEntries(kept), ...config };
}

function requireLobby({ match }: Draft): void {
  if (match.phase !== "lobby") throw refusal("wrong-phase", "Settings can be changed only before the start.");
  if (match.from) throw refusal("wrong-phase", "A match from a replay keeps that replay's settings.");
}

function configure(draft: Draft, config: unknown): void {
  requireLobby(draft);
  draft.replaceMatch({ ...draft.match, config });
  const [{ max }, here] = [draft.seatRange, draft.record.seats.length];
  if (here > max) throw refusal("full", `That has ${counted(max, "seat")}, and ${here} players are here.`);
  rotate(draft);
}

function person(draft: Draft, seat: Seat): SeatRecord {
  const record = seatRecord(draft.record, seat);
  if (record.bot) throw refusal("bad-request", `${record.name} is a bot.`);
  return record;
}

export function addBot(draft: Draft, strength: Strength): { seat: Seat } {
  const { game } = draft;
  if (!game.hasBots) throw refusal("bad-request", `${game.title} has no bots.`);
  const seat = freeSeat(draft.record, draft.match, draft.seatRange, draft.services.limits, true);
  if (seat instanceof Refusal) throw seat;
  addSeat(draft, { seat, name: `Bot ${seat + 1}`, bot: strength }, NO_TOKEN, { guest: null, address: null });
  return { seat };
}

export function mute(draft: Draft, seat: Seat, muted: boolean): void {
  draft.record = withMute(draft.record, seatRecord(draft.record, seat), muted);
}

export function kick(draft: Draft, seat: Seat, ban: boolean): void {
  if (seat === draft.record.leader)
    throw refusal("bad-request", "The leader cannot be kicked. Leave instead.");
  if (ban) leave(draft, person(draft, seat).seat, "banned");
  else leave(draft, seat, "kicked");
}

/** A new token for a player who has lost theirs. The old one stops working. */
export function handBack(draft: Draft, seat: Seat): { seat: Seat; token: string } {
  const record = person(draft, seat);
  if (draft.room.presence.isHere(seat))
    throw refusal("wrong-phase", `${record.name} is here, so that seat is not lost.`);
  const token = newToken(draft.services.entropy);
  const revoked = withTokenRevoked(draft.record, record, "handed-on");
  draft.record = withSeat(revoked, { ...record, tokenHash: hashToken(token) });
  return { seat, token };
}
