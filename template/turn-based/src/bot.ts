// The bot. It is given a view, as a player is, so it cannot know the secret.
import type { Seat, Strength } from "parea";
import type { Action } from "./rules.ts";
import { activeThief, hasRolled, type View } from "./state.ts";

/** The noise at which a bot loses its nerve. A weak one is greedy. */
const STOPS_AT: Record<Strength, number> = { weak: 16, fair: 13, strong: 10 };

/** Gives `null` when the seat has nothing to do. */
export function chooseAction(view: View, seat: Seat, strength: Strength): Action | null {
  if (activeThief(view)?.seat !== seat) return null;
  const stops = hasRolled(view) && view.noise >= STOPS_AT[strength];
  return { type: stops ? "pass" : "steal", turn: view.turn };
}
