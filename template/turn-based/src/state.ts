// What a match is, and how each event changes it. The server and every player's page run this same code.
import type { Seat } from "parea";

/** The dragon wakes at a secret amount of noise, from the first of these to the second. */
export const LIGHT_SLEEP = 10;
export const DEEP_SLEEP = 20;

/** From this much noise on, one more roll of the die could wake it. */
export const RISKY_NOISE = LIGHT_SLEEP - 6;

export interface Thief {
  seat: Seat;
  gold: number;
  isAway: boolean;
}

/** What everyone sees. */
export interface View {
  /** The gold that wins. */
  goal: number;
  thieves: Thief[];
  /** How many turns have ended. */
  turn: number;
  /** The last roll of this turn, or 0 before its first. */
  roll: number;
  noise: number;
}

/** What the server knows: the view, and the secret. */
export interface State extends View {
  wakesAt: number;
}

/** All that can happen in a match. Events are what is stored, so nothing else may change the state. */
export type Event =
  | { type: "began"; seats: Seat[] }
  | { type: "went"; seat: Seat }
  | { type: "came"; seat: Seat }
  // Players are sent this one without its `wakesAt`.
  | { type: "slept"; wakesAt?: number }
  | { type: "stole"; seat: Seat; gold: number }
  | { type: "burnt"; seat: Seat; gold: number }
  | { type: "passed" };

export function evolveView(view: View, event: Event): void {
  switch (event.type) {
    case "began":
      view.thieves = event.seats.map((seat) => ({ seat, gold: 0, isAway: false }));
      break;
    case "went":
      thiefAt(view, event.seat).isAway = true;
      break;
    case "came":
      thiefAt(view, event.seat).isAway = false;
      break;
    case "slept":
      view.noise = 0;
      break;
    case "stole":
      thiefAt(view, event.seat).gold += event.gold;
      view.noise += event.gold;
      view.roll = event.gold;
      break;
    case "burnt":
      thiefAt(view, event.seat).gold -= event.gold;
      break;
    case "passed":
      view.turn += 1;
      view.roll = 0;
      break;
    default:
      // The type check fails here when an event has no case.
      event satisfies never;
  }
}

/** The state changes as a view does, and also remembers the secret. */
export function evolve(state: State, event: Event): void {
  evolveView(state, event);
  if (event.type === "slept" && event.wakesAt !== undefined) state.wakesAt = event.wakesAt;
}

export function thiefAt(view: View, seat: Seat): Thief {
  const thief = view.thieves.find((each) => each.seat === seat);
  if (!thief) throw new Error(`No thief sits in seat ${seat}.`);
  return thief;
}

/** Whose turn it is. There is nobody until the match has begun. */
export function activeThief(view: View): Thief | undefined {
  return view.thieves[view.turn % view.thieves.length];
}

export function hasRolled(view: View): boolean {
  return view.roll > 0;
}

export function winnerOf(view: View): Thief | undefined {
  return view.thieves.find((thief) => thief.gold >= view.goal);
}
