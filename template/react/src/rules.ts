// Four in a row. The rules turn an input down or emit events, and `evolve` says what each event changes.
import { defineGame, reject, withoutSecrets, z } from "parea";
import type { Outcome, Random, Rejection, Seat, SystemInput, Turn } from "parea";

export const COLUMNS = 7;
export const ROWS = 6;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

/** What a person keeps from match to match. */
export interface Tally {
  played: number;
  won: number;
}

export interface State {
  /** The two players, of whom the first begins. */
  seats: Seat[];
  tallies: Record<Seat, Tally>;
  /** Each column's discs from the bottom up, as their owners' seats. */
  columns: Seat[][];
  turn: number;
  winner: Seat | null;
}

type Event =
  | { type: "began"; seats: Seat[]; tallies: Record<Seat, Tally> }
  | { type: "dropped"; seat: Seat; column: number }
  | { type: "won"; seat: Seat };

/** It names its turn, so that one which arrives late is not played in another. */
const action = z.object({
  type: z.literal("drop"),
  column: z
    .int()
    .min(0)
    .max(COLUMNS - 1),
  turn: z.int().min(0),
});
type Action = z.infer<typeof action>;

function decide(
  state: State,
  input: Action | SystemInput<unknown, Tally>,
  turn: Turn<Event>,
): Rejection | void {
  switch (input.type) {
    case "@start":
      return turn.emit({
        type: "began",
        seats: turn.random().shuffle(input.seats),
        tallies: input.saves ?? {},
      });
    case "@leave":
      return concede(state, turn);
    case "drop":
      return drop(state, input, turn);
    default:
      // A player who is away is waited for.
      return;
  }
}

/** Players take turns to drop a disc into a column. Four in a line win. */
function drop(state: State, { column, turn: number }: Action, { seat, emit }: Turn<Event>): Rejection | void {
  if (seat === null || seat !== activeSeat(state) || number !== state.turn)
    return reject("not-your-turn", "Wait your turn.");
  if (!hasRoom(state, column)) return reject("full", "That column is full.");
  const wins = wouldWin(state, seat, column);
  emit({ type: "dropped", seat, column });
  if (wins) emit({ type: "won", seat });
}

/** Whoever leaves loses. */
function concede(state: State, { seat, emit }: Turn<Event>): void {
  const other = state.seats.find((each) => each !== seat);
  if (other !== undefined) emit({ type: "won", seat: other });
}

function evolve(state: State, event: Event): void {
  switch (event.type) {
    case "began":
      state.seats = event.seats;
      state.tallies = event.tallies;
      break;
    case "dropped":
      state.columns[event.column]?.push(event.seat);
      state.turn += 1;
      break;
    case "won":
      state.winner = event.seat;
      break;
  }
}

function outcome({ seats, winner, turn }: State): Outcome | null {
  if (winner === null && turn < COLUMNS * ROWS) return null;
  const scores = seats.map((seat) => ({ seat, score: seat === winner ? 1 : 0 }));
  return { result: winner === null ? "drawn" : "won", scores, ranked: true };
}

/** It builds on the latest save, since another match may have ended while this one was played. */
function save(state: State, seat: Seat, { played, won }: Tally = { played: 0, won: 0 }): Tally {
  return { played: played + 1, won: seat === state.winner ? won + 1 : won };
}

/** The bot wins if it can, blocks if it must, and otherwise drops anywhere. */
function chooseAction(state: State, seat: Seat, _strength: unknown, random: Random): Action | null {
  if (seat !== activeSeat(state)) return null;
  const open = [...state.columns.keys()].filter((column) => hasRoom(state, column));
  const winning = open.find((column) => wouldWin(state, seat, column));
  const blocking = open.find((column) => state.seats.some((other) => wouldWin(state, other, column)));
  return { type: "drop", column: winning ?? blocking ?? random.pick(open), turn: state.turn };
}

export function activeSeat({ seats, turn }: State): Seat | undefined {
  return seats[turn % 2];
}

export function hasRoom({ columns }: State, column: number): boolean {
  return (columns[column]?.length ?? ROWS) < ROWS;
}

function wouldWin({ columns }: State, seat: Seat, column: number): boolean {
  const row = columns[column]?.length ?? 0;
  function run(across: number, up: number): number {
    let length = 0;
    while (columns[column + across * (length + 1)]?.[row + up * (length + 1)] === seat) length++;
    return length;
  }
  return DIRECTIONS.some(([across, up]) => run(across, up) + run(-across, -up) >= 3);
}

export default defineGame({
  id: "my-game",
  title: "My Game",
  config: z.object({}),
  action,
  seats: () => ({ min: 2, max: 2, joinLate: false }),
  initial: (): State => ({
    seats: [],
    tallies: {},
    columns: Array.from({ length: COLUMNS }, () => []),
    turn: 0,
    winner: null,
  }),
  decide,
  ...withoutSecrets(evolve),
  outcome,
  save,
  bot: chooseAction,
  isContest: () => true,
});
