import { z } from "zod";
import { defineGame } from "../define-game.ts";
import { type GameTime, reject, type Seat } from "../game.ts";
import type { Trial } from "./conformance.ts";

interface DiceView {
  seats: Seat[];
  turn: number;
  /** Each viewer sees only their own. */
  rolls: (number | null)[];
  due: GameTime | null;
}

type DiceEvent =
  | { type: "began"; seats: Seat[]; due: GameTime }
  | { type: "rolled"; seat: Seat; roll: number | null; due: GameTime };

const config = z.strictObject({
  turns: z.int().min(1).default(6),
  turnMs: z.int().min(1).default(60_000),
  seed: z.string().optional(),
});
const action = z.strictObject({ type: z.literal("roll"), turn: z.int().min(0) });

type DiceState = DiceView & z.output<typeof config>;

function evolve(view: DiceView, event: DiceEvent): void {
  view.due = event.due;
  if (event.type === "began") view.seats = event.seats;
  else view.rolls[view.turn++] = event.roll;
}

/** Two seats roll in secret, in turn and against a timer. It lets core and room tests name no real game. */
export const dice = defineGame<
  z.output<typeof config>,
  DiceState,
  z.output<typeof action>,
  DiceEvent,
  DiceView,
  DiceEvent
>({
  id: "dice",
  title: "Dice",
  config,
  action,
  seats: () => ({ min: 2, max: 2, joinLate: false }),
  initial: (settings) => ({ ...settings, seats: [], turn: 0, rolls: [], due: null }),
  decide(state, input, turn) {
    const due = turn.time + state.turnMs;
    const seat = state.seats[state.turn % 2] as Seat;
    if (input.type === "@start") return turn.emit({ type: "began", seats: input.seats, due });
    if (input.type === "@deadline") return turn.emit({ type: "rolled", seat, roll: 0, due });
    if (input.type !== "roll") return;
    if (turn.seat !== seat || input.turn !== state.turn)
      return reject("not-your-turn", "It is not your turn.");
    turn.emit({ type: "rolled", seat, roll: turn.random().between(1, 6), due });
  },
  evolve,
  view: ({ seats, turn, rolls, due }, viewer) => ({
    seats,
    turn,
    due,
    rolls: rolls.map((roll, i) => (seats[i % 2] === viewer ? roll : null)),
  }),
  reveal: (event, _state, viewer) =>
    event.type === "rolled" && event.seat !== viewer ? { ...event, roll: null } : event,
  evolveView: evolve,
  seesCursor: (_state, _owner, viewer) => viewer === null,
  deadline: (state) => state.due,
  outcome: (state) => (state.turn < state.turns ? null : { result: "done", scores: [], ranked: true }),
  bot: (view, seat) => (view.seats[view.turn % 2] === seat ? { type: "roll", turn: view.turn } : null),
});

export const diceTrial: Trial<DiceState> = {
  configs: [{ turns: 20 }],
  disguise(state, viewer, random) {
    state.rolls = state.rolls.map((roll, i) => (state.seats[i % 2] === viewer ? roll : random.between(1, 6)));
  },
};
