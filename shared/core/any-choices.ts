import { valuesOf } from "./arbitrary.ts";
import { choiceOf } from "./lineup.ts";
import type { Match } from "./match.ts";
import type { Random } from "./random.ts";

const MOST_TRIES = 2000;

/** Random choices with which the match can start, for players who make none themselves. `null` if it finds none. */
export function anyChoices(match: Match, players: number, random: Random): unknown[] | null {
  const { game } = match;
  const anyChoice = game.choice && valuesOf(game.choice);
  for (let tries = anyChoice ? MOST_TRIES : 1; tries > 0; tries--) {
    const choices = Array.from({ length: players }, () => choiceOf(game, { choice: anyChoice?.(random) }));
    if (!match.cannotStart(choices)) return choices;
  }
  return null;
}
