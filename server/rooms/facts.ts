// What may be told about a room and its match. Everything but the game's views passes through here.
import { SCREEN, type Seat, type SeatRange, type Viewer } from "../../shared/core/game.ts";
import type { Limits } from "../../shared/core/limits.ts";
import { choiceOf } from "../../shared/core/lineup.ts";
import type { Listing, MatchReport, RoomFacts, SeatFacts } from "../../shared/core/protocol.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { counted } from "../../shared/core/text.ts";
import type { MatchRecord, Player, RoomRecord, SeatRecord } from "../store/store.ts";
import { LoadedMatch } from "./loaded-match.ts";
import { fewestPlayers, freeOldSeat, originFacts } from "./old-seats.ts";
import { emptyRoom, isEmptyChair, waitingIn } from "./roster.ts";
import type { Services } from "./services.ts";
import { publicTally } from "./tally.ts";

export function mostSeats({ max }: SeatRange, limits: Limits): number {
  return Math.min(max, limits.seats);
}

/** The seat that a newcomer would get, or why there is none. Bots make way for people, so they do not fill a room. */
export function freeSeat(
  room: RoomRecord,
  match: MatchRecord,
  range: SeatRange,
  limits: Limits,
  forBot = false,
): Seat | Refusal {
  const { phase, players, from } = match;
  const most = mostSeats(range, limits);
  const counts = (seat: SeatRecord): boolean =>
    seat.bot ? forBot : phase === "playing" || !isEmptyChair(seat);
  const taken = room.seats.filter(counts).length;
  if (taken >= most) return refusal("full", `This room is full: it has ${counted(most, "seat")}.`);
  const old = freeOldSeat(room, match, !forBot && (!range.joinLate || room.seats.length >= most));
  if (old !== undefined) return old;
  if (phase === "lobby" && from && !range.joinLate)
    return refusal("full", "Every seat of that match is taken, and it takes no new players.");
  if (phase === "playing" && !range.joinLate) {
    return refusal("wrong-phase", "This match has started, and takes no new players. You can watch it.");
  }
  const used = new Set([...room.seats, ...players].map(({ seat }) => seat));
  for (let seat = 0; seat < limits.seatNumbers; seat++) if (!used.has(seat)) return seat;
  return refusal(
    "full",
    `${limits.seatNumbers} players have joined this match, which is the most. Wait for the next.`,
  );
}

export function factsOf(
  room: RoomRecord,
  match: LoadedMatch,
  attendance: { isHere(seat: Seat): boolean; spectators: number; screens: number; startsItself: boolean },
  limits: Limits,
): RoomFacts {
  const { record, game, setting, seatRange } = match;
  const seatFacts = (
    { seat, name, bot, muted = false, offersToHost = false, choice }: Player & Partial<SeatRecord>,
    gone: boolean,
  ): SeatFacts => ({
    seat,
    name,
    bot: bot ?? "",
    present: !gone && (bot !== undefined || attendance.isHere(seat)),
    muted,
    ready: bot !== undefined || record.nonces.some((given) => given.seat === seat),
    gone,
    score: record.outcome?.scores.find((score) => score.seat === seat)?.score ?? 0,
    offersToHost,
    ...(game.choice && !gone && { choice: choiceOf(game, { choice }) as SeatFacts["choice"] }),
  });
  const played = record.phase === "lobby" ? [] : record.players;
  const departed = played.filter((player) => !room.seats.some(({ seat }) => seat === player.seat));
  return {
    game: record.game,
    match: record.id,
    phase: record.phase,
    ...setting,
    secret: record.phase === "finished" ? record.secret : "",
    leader: room.leader,
    public: room.public,
    locked: room.locked,
    bans: room.bans.length,
    vacancy: !(freeSeat(room, record, seatRange, limits) instanceof Refusal),
    botVacancy: game.hasBots && !(freeSeat(room, record, seatRange, limits, true) instanceof Refusal),
    minSeats: fewestPlayers(record, seatRange),
    cannotStart: match.cannotStart(room.seats),
    startsItself: attendance.startsItself,
    spectators: attendance.spectators,
    waiting: waitingIn(room).map(({ name }) => name),
    screens: attendance.screens,
    tally: publicTally(room),
    vote: room.vote ?? null,
    spectatorChat: room.spectatorChat ?? true,
    seats: [
      ...room.seats.map((seat) => seatFacts(seat, false)),
      ...departed.map((player) => seatFacts(player, true)),
    ].sort((a, b) => a.seat - b.seat),
    outcome: record.outcome,
    nextHost: room.move?.stage === "invited" ? room.move.seat : null,
    moved: record.moved ?? false,
    from: originFacts(record),
    halted: match.isHalted ? `${whyHalted(match, limits)} The leader can give it up and set up another.` : "",
  };
}

function whyHalted({ hasFailed }: LoadedMatch, limits: Limits): string {
  return hasFailed
    ? "The game's rules keep failing, so this match cannot go on."
    : `This match has reached its limit of ${limits.journalEntries} moves, and cannot go on.`;
}

export function reportOf(facts: RoomFacts, match: LoadedMatch, viewer: Viewer): MatchReport {
  const who = viewer === SCREEN ? { seat: null, screen: true } : { seat: viewer };
  return { ...facts, seq: match.runner.seq, time: match.now(), ...who, view: match.runner.view(viewer) };
}

/** Of a match that may be in no room any more. */
export async function storedReport(services: Services, record: MatchRecord): Promise<MatchReport> {
  const match = await LoadedMatch.load(services, record);
  const nobody = { isHere: () => false, spectators: 0, screens: 0, startsItself: false };
  const facts = factsOf(emptyRoom(record.code, false), match, nobody, services.limits);
  return reportOf({ ...facts, vacancy: false, botVacancy: false }, match, null);
}

/** The room's line in the public list, if it belongs there. */
export function listingOf(code: string, facts: RoomFacts): Listing | null {
  if (!facts.public || facts.locked) return null;
  const { game, summary, phase, vacancy, seats } = facts;
  const leader = seats.find(({ seat }) => seat === facts.leader)?.name ?? null;
  return { code, game, summary, phase, leader, players: seats.filter((seat) => !seat.gone).length, vacancy };
}
