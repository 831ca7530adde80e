// The room's facts as `@colyseus/schema` state. Add fields at the end only: released clients decode by position.
import { schema, type SchemaType, t } from "@colyseus/schema";
import type { Outcome } from "./game.ts";
import type { Phase, RoomFacts, SeatFacts, Tally, Vote } from "./protocol.ts";

const NOBODY = -1;

const SeatState = schema(
  {
    seat: t.number(),
    name: t.string(),
    present: t.boolean(),
    muted: t.boolean(),
    ready: t.boolean(),
    gone: t.boolean(),
    score: t.number(),
    bot: t.string(),
    offersToHost: t.boolean(),
    /** JSON, in a game that has a `choice`. */
    choice: t.string().optional(),
  },
  "SeatState",
);

export const RoomState = schema(
  {
    game: t.string(),
    match: t.string(),
    phase: t.string(),
    commitment: t.string(),
    secret: t.string(),
    /** JSON, as are `hidden`, `outcome` and `warnings`. */
    config: t.string(),
    hidden: t.string(),
    summary: t.string(),
    leader: t.number(),
    public: t.boolean(),
    locked: t.boolean(),
    bans: t.number(),
    vacancy: t.boolean(),
    spectators: t.number(),
    seats: t.map(SeatState),
    outcome: t.string(),
    warnings: t.string(),
    botVacancy: t.boolean(),
    nextHost: t.number(),
    moved: t.boolean(),
    minSeats: t.number(),
    startsItself: t.boolean(),
    spectatorChat: t.boolean(),
    halted: t.string(),
    cannotStart: t.string(),
    screens: t.number(),
    /** JSON, as are the next two. */
    waiting: t.string(),
    tally: t.string(),
    vote: t.string(),
    /** JSON. */
    from: t.string(),
  },
  "RoomState",
);
export type RoomState = SchemaType<typeof RoomState>;

/** Only what differs ends up in the next patch. */
export function writeFacts(state: RoomState, { seats, ...facts }: RoomFacts): void {
  Object.assign(state, {
    ...facts,
    config: JSON.stringify(facts.config),
    hidden: JSON.stringify(facts.hidden),
    outcome: JSON.stringify(facts.outcome),
    warnings: JSON.stringify(facts.warnings),
    waiting: JSON.stringify(facts.waiting),
    tally: JSON.stringify(facts.tally),
    vote: JSON.stringify(facts.vote),
    from: JSON.stringify(facts.from),
    leader: facts.leader ?? NOBODY,
    nextHost: facts.nextHost ?? NOBODY,
  });
  const stale = new Set(state.seats.keys());
  for (const { choice, ...plain } of seats) {
    const seat = { ...plain, choice: choice && JSON.stringify(choice) };
    const key = String(seat.seat);
    const known = state.seats.get(key);
    if (known) Object.assign(known, seat);
    else state.seats.set(key, new SeatState(seat));
    stale.delete(key);
  }
  for (const key of stale) state.seats.delete(key);
}

function readSeat(state: SchemaType<typeof SeatState>): SeatFacts {
  const { choice, ...plain } = state.toJSON();
  return choice ? { ...plain, choice: JSON.parse(choice) as SeatFacts["choice"] } : plain;
}

export function readFacts(state: RoomState): RoomFacts {
  const plain = state.toJSON();
  return {
    ...plain,
    phase: plain.phase as Phase,
    config: JSON.parse(plain.config) as Record<string, unknown>,
    hidden: JSON.parse(plain.hidden) as string[],
    warnings: JSON.parse(plain.warnings) as string[],
    outcome: JSON.parse(plain.outcome) as Outcome | null,
    waiting: JSON.parse(plain.waiting) as string[],
    tally: JSON.parse(plain.tally) as Tally,
    vote: JSON.parse(plain.vote) as Vote | null,
    from: JSON.parse(plain.from) as RoomFacts["from"],
    leader: plain.leader === NOBODY ? null : plain.leader,
    nextHost: plain.nextHost === NOBODY ? null : plain.nextHost,
    seats: Array.from(state.seats.values(), readSeat).sort((a, b) => a.seat - b.seat),
  };
}
