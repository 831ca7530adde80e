// The rules. They turn an input down or emit events, and state.ts says what each event changes.
import { defineGame, reject, seedSetting, z } from "parea";
import type { Outcome, Rejection, Seat, SystemInput, Turn } from "parea";
import { chooseAction } from "./bot.ts";
import { activeThief, DEEP_SLEEP, evolve, evolveView, hasRolled, LIGHT_SLEEP, winnerOf } from "./state.ts";
import type { Event, State, Thief, View } from "./state.ts";

/** The lobby makes its settings form from this. */
const config = z.object({
  goal: z.int().min(10).max(99).default(30).meta({ title: "Goal" }),
  seed: seedSetting,
});

/** What a player may ask for. It names its turn, so that one which arrives late is not played in another. */
const action = z.object({
  type: z.enum(["steal", "pass"]),
  turn: z.int().min(0),
});
export type Action = z.infer<typeof action>;

/** The room says who comes and goes, with inputs that start with `@`. The rest are players' actions. */
function decide(state: State, input: Action | SystemInput, turn: Turn<Event>): Rejection | void {
  switch (input.type) {
    case "@start":
      return begin(input.seats, turn);
    case "@away":
    case "@leave":
      return notePresence("went", turn);
    case "@back":
      return notePresence("came", turn);
    case "@join":
    case "@deadline":
      // Nobody joins late, and this game sets no deadline.
      return;
    default:
      return takeTurn(state, input, turn);
  }
}

function begin(seats: Seat[], turn: Turn<Event>): void {
  turn.emit({ type: "began", seats });
  fallAsleep(turn);
}

/** A thief whose player has gone keeps the gold and the turns, and a bot stands in. */
function notePresence(type: "went" | "came", { seat, emit }: Turn<Event>): void {
  if (seat !== null) emit({ type, seat });
}

/** Thieves take turns. */
function takeTurn(state: State, action: Action, turn: Turn<Event>): Rejection | void {
  const thief = activeThief(state);
  if (thief?.seat !== turn.seat || action.turn !== state.turn) {
    return reject("not-your-turn", "Wait your turn.");
  }
  switch (action.type) {
    case "steal":
      return steal(state, thief, turn);
    case "pass":
      return pass(state, turn);
    default:
      // The type check fails here when an action has no case.
      action.type satisfies never;
  }
}

/** A thief rolls the die and takes that much gold. Each coin makes noise, and too much wakes the dragon. */
function steal(state: State, thief: Thief, turn: Turn<Event>): void {
  turn.emit({ type: "stole", seat: thief.seat, gold: turn.random().between(1, 6) });
  // An event changes the state as it is emitted, so the noise counts this roll already.
  if (state.noise >= state.wakesAt) wakeDragon(thief, turn);
}

/** A thief who has rolled at least once may stop, and leave the noise to the next. */
function pass(state: State, turn: Turn<Event>): Rejection | void {
  if (!hasRolled(state)) return reject("early", "Steal first.");
  turn.emit({ type: "passed" });
}

/** The dragon takes half of the thief's gold, rounded up, and sleeps again. That ends the turn. */
function wakeDragon(thief: Thief, turn: Turn<Event>): void {
  turn.emit({ type: "burnt", seat: thief.seat, gold: Math.ceil(thief.gold / 2) });
  fallAsleep(turn);
  turn.emit({ type: "passed" });
}

/** Each sleep has a new secret depth. Chance comes from `turn.random`, so that a replay draws the same. */
function fallAsleep(turn: Turn<Event>): void {
  turn.emit({ type: "slept", wakesAt: turn.random().between(LIGHT_SLEEP, DEEP_SLEEP) });
}

/** The first thief to hold the goal wins. */
function outcome(state: State): Outcome | null {
  if (!winnerOf(state)) return null;
  const scores = state.thieves.map((thief) => ({ seat: thief.seat, score: thief.gold }));
  return { result: "won", scores, ranked: true };
}

/** What players see of the state. Only what this and `reveal` return leaves the server during a match. */
function view(state: State): View {
  const { goal, thieves, turn, roll, noise } = state;
  return { goal, thieves, turn, roll, noise };
}

/** What players see of an event: that the dragon sleeps, but not how deeply. */
function reveal(event: Event): Event {
  if (event.type === "slept") return { type: "slept" };
  return event;
}

export default defineGame({
  // Rules
  id: "my-game",
  config,
  action,
  seats: () => ({ min: 1, max: 4, joinLate: false }),
  initial: ({ goal }): State => ({ goal, thieves: [], turn: 0, roll: 0, noise: 0, wakesAt: 0 }),
  decide,
  evolve,
  outcome,

  // Views
  view,
  reveal,
  evolveView,

  // Bots
  bot: chooseAction,
  standIns: (state) => state.thieves.filter((thief) => thief.isAway).map((thief) => thief.seat),

  // Listing
  title: "My Game",
  blurb: "Rob a sleeping dragon, one roll at a time. Stop before it wakes.",
  isContest: () => true,
});
