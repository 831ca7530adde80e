// What a match is, and how each event changes it.
import type { GameTime, Seat } from "parea";

export interface Player {
  seat: Seat;
  points: number;
  isAway: boolean;
}

/** One answer, once the votes are counted. Players who wrote the same words share it. */
export interface Result {
  text: string;
  authors: Seat[];
  voters: Seat[];
  /** How many spectators chose it. */
  fans: number;
  points: number;
}

export interface State {
  players: Player[];
  rounds: number;
  /** The prompts so far. The last is this round's. */
  prompts: string[];
  phase: "writing" | "voting" | "results" | "over";
  endsAt: GameTime | null;
  answers: Record<Seat, string>;
  /** The answers without their authors, to vote on. */
  cards: string[];
  /** The card that each player chose, and each spectator. */
  votes: Record<Seat, number>;
  audience: Record<string, number>;
  results: Result[];
}

export type Event =
  | { type: "began"; seats: Seat[] }
  | { type: "went" | "came"; seat: Seat }
  | { type: "asked"; prompt: string; endsAt: GameTime }
  | { type: "answered"; seat: Seat; text: string }
  | { type: "hurried"; endsAt: GameTime }
  | { type: "showed"; cards: string[]; endsAt: GameTime }
  | { type: "voted"; seat: Seat; card: number }
  | { type: "cheered"; spectator: string; card: number }
  | { type: "counted"; results: Result[]; endsAt: GameTime }
  | { type: "ended" };

export function initial({ rounds }: { rounds: number }): State {
  return { ...blankRound(), players: [], rounds, prompts: [], endsAt: null };
}

function blankRound() {
  return { phase: "writing" as const, answers: {}, cards: [], votes: {}, audience: {}, results: [] };
}

export function evolve(state: State, event: Event): void {
  if ("endsAt" in event) state.endsAt = event.endsAt;
  switch (event.type) {
    case "began":
      state.players = event.seats.map((seat) => ({ seat, points: 0, isAway: false }));
      break;
    case "went":
    case "came":
      playerAt(state, event.seat).isAway = event.type === "went";
      break;
    case "asked":
      Object.assign(state, blankRound());
      state.prompts.push(event.prompt);
      break;
    case "answered":
      state.answers[event.seat] = event.text;
      break;
    case "hurried":
      break;
    case "showed":
      state.phase = "voting";
      state.cards = event.cards;
      break;
    case "voted":
      state.votes[event.seat] = event.card;
      break;
    case "cheered":
      state.audience[event.spectator] = event.card;
      break;
    case "counted":
      state.phase = "results";
      state.results = event.results;
      for (const { authors, points } of event.results)
        for (const seat of authors) playerAt(state, seat).points += points;
      break;
    case "ended":
      state.phase = "over";
      state.endsAt = null;
      break;
    default:
      // The type check fails here when an event has no case.
      event satisfies never;
  }
}

function playerAt(state: State, seat: Seat): Player {
  const player = state.players.find((each) => each.seat === seat);
  if (!player) throw new Error(`Nobody sits in seat ${seat}.`);
  return player;
}

/** The players who have yet to answer, or to vote. */
export function awaited(state: State): Seat[] {
  const seats = state.players.filter(({ isAway }) => !isAway).map(({ seat }) => seat);
  if (state.phase === "writing") return seats.filter((seat) => state.answers[seat] === undefined);
  if (state.phase === "voting") return seats.filter((seat) => state.votes[seat] === undefined);
  return [];
}
