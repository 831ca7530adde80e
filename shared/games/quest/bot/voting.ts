// The road: where a bot wants to go, and what it answers to an event.
import type { Random, Seat } from "../../../index.ts";
import type { QuestAction } from "../actions.ts";
import { TOP_LEVEL, partyLevel } from "../formulas.ts";
import type { Gives } from "../pack/tables.ts";
import { fitness, type Party } from "../party.ts";
import { type Poll, pollOf } from "../poll.ts";
import type { Stop } from "../road.ts";
import { best } from "./planning.ts";

/** Worths are in rubles. Options this close are a matter of taste. */
const TASTE = 15;

function worthOfGives(party: Party, gives: Gives): number {
  const { rubles = 0, experience = 0, health = 0, vigour = 0, mana = 0, battle = 0 } = gives;
  const { strength = 0, dexterity = 0, agility = 0 } = gives;
  const hurt = 1 - fitness(party);
  const healing = health > 0 ? Math.min(health, hurt * 100) * (0.8 + hurt) : health * (0.8 + 3 * hurt);
  const learning = partyLevel(party) < TOP_LEVEL ? experience * 0.5 : 0;
  const growth = 3 * (vigour + strength + agility) + 2 * dexterity + mana;
  return rubles + learning + healing + growth + (battle ? 45 - 120 * hurt : 0);
}

function worthOfStop(party: Party, stop: Stop): number {
  const hurt = 1 - fitness(party);
  const purse = party.heroes.reduce((sum, hero) => sum + hero.rubles, 0) / party.heroes.length;
  switch (stop.kind) {
    case "market":
      return purse * 0.6;
    case "camp":
      return 10 + 130 * hurt;
    case "event":
      return 30;
    case "elite":
      return 70 - 300 * hurt;
    default:
      return 55 - 100 * hurt;
  }
}

export function voteOf(party: Party, seat: Seat, random: Random): QuestAction | null {
  const { id, options } = pollOf(party) as Poll;
  if (options.some(({ voters, whyNot }) => !whyNot && voters.includes(seat))) return null;
  const open = [...options.entries()].filter(([, { whyNot }]) => !whyNot);
  const [option] = best(
    open,
    ([, { stop, gives = {} }]) =>
      (stop ? worthOfStop(party, stop) : worthOfGives(party, gives)) + random.below(TASTE),
  );
  return { type: "vote", poll: id, option };
}
