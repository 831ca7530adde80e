// A battle with tables: the bot plays the round out for each plan, and takes the one that leaves it best off.
import type { Random, Strength } from "../../../index.ts";
import type { Choice } from "../actions.ts";
import { type Battle, type Figure, figuresOf, isBotSeat, type Party, sideOf, standing } from "../party.ts";
import { clash } from "../tactics/clash.ts";
import { copyOf, fieldOf } from "../tactics/field.ts";
import { furyOf } from "../tactics/forecast.ts";
import { optionsOf, targetsFor } from "../tactics/options.ts";
import { figureOf, heroOrder, heroOrders, monsterOrders, type Order } from "../tactics/orders.ts";
import { judgeFor } from "./judging.ts";

interface Candidate {
  choice: Choice;
  order: Order;
}

/**
 * A strong bot plans with its side. A fair one judges just as well, but as if the others did nothing. A weak
 * one deals its greatest blow to the first foe.
 */
export function plan(party: Party, hero: number, strength: Strength, random: Random): Choice {
  const own = candidatesOf(party, hero);
  if (strength === "weak")
    return best(own, ({ order }) => (order.effects.strike ?? 0) + (order.effects.blast ?? 0)).choice;

  const { choices } = party.battle as Battle;
  const friends =
    strength === "strong" ? targetsFor(party, hero, "friend").filter((each) => each !== hero) : [];
  const chosen = choices.map((choice, each) => (friends.includes(each) ? choice : null));
  const given = [
    ...heroOrders(party, chosen),
    ...(party.arena ? guessRivals(party, hero, random) : monsterOrders(party)),
  ];
  const [field, judge] = [fieldOf(party), judgeFor(party, hero)];
  const stakes = { fury: furyOf(party), luck: (chance: number) => chance };
  const worth = (picks: Candidate[]): number => {
    const after = field.map(copyOf);
    clash(after, [...picks.map(({ order }) => order), ...given], stakes);
    return judge(after);
  };

  const open = [own, ...friends.filter((each) => !choices[each]).map((each) => candidatesOf(party, each))];
  if (open.length === 1) return best(own, (pick) => worth([pick])).choice;
  /** Each in turn takes what is best, given the others. */
  const improved = (picks: Candidate[]): Candidate[] =>
    open.reduceRight(
      (now, candidates, i) =>
        now.with(
          i,
          best(candidates, (pick) => worth(now.with(i, pick))),
        ),
      picks,
    );
  // Starting from everybody's attack on one foe, a set-up shows its worth at once.
  const starts = targetsFor(party, hero, "foe").map((on) =>
    open.map((candidates) => candidates.find(({ order }) => order.on === on) ?? (candidates[0] as Candidate)),
  );
  return (improved(best(starts.map(improved), worth))[0] as Candidate).choice;
}

/** The first of those that are worth the most. */
export function best<T>(items: readonly T[], worthOf: (item: T) => number): T {
  const worths = items.map(worthOf);
  return items[Math.max(0, worths.indexOf(Math.max(...worths)))] as T;
}

/** The foe that a person of the hero's side has last suggested. */
function suggestedTo(party: Party, hero: number): Figure | undefined {
  const foes = targetsFor(party, hero, "foe");
  return party.battle?.suggestions?.findLast(({ seat, on }) => !isBotSeat(party, seat) && foes.includes(on))
    ?.on;
}

export function goesAgainstSuggestion(party: Party, hero: number, choice: Choice): boolean {
  if (!party.battle?.suggestions?.length) return false;
  const [suggested, on] = [suggestedTo(party, hero), figureOf(party, choice)];
  return (
    suggested !== undefined && on !== null && on !== suggested && sideOf(party, on) !== sideOf(party, hero)
  );
}

function candidatesOf(party: Party, hero: number): Candidate[] {
  return optionsOf(party, hero)
    .flatMap(({ isAffordable, choices }) => (isAffordable ? choices : []))
    .filter(({ choice }) => !goesAgainstSuggestion(party, hero, choice))
    .map(({ choice }) => ({ choice, order: heroOrder(party, hero, choice) as Order }));
}

/** The other side's choices are secret. It is taken to attack one hero, more likely a weak one. */
function guessRivals(party: Party, hero: number, random: Random): Order[] {
  const figures = figuresOf(party);
  const friends = targetsFor(party, hero, "friend");
  const target = best([random.pick(friends), random.pick(friends)], (each) => -(figures[each]?.health ?? 0));
  return standing(figures)
    .filter((each) => !friends.includes(each))
    .map((rival) => heroOrder(party, rival, { do: "attack", target }) as Order);
}
