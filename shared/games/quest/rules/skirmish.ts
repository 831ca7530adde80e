// A round of a battle with tables, on the road or in the arena.
import type { Choice } from "../actions.ts";
import { whole } from "../formulas.ts";
import type { Element } from "../pack/pack.ts";
import { type Battle, isStanding, type Marks, type Party, standing } from "../party.ts";
import { clash } from "../tactics/clash.ts";
import { type Condition, type Fighter, fieldOf } from "../tactics/field.ts";
import { furyOf, inTurn } from "../tactics/forecast.ts";
import { nextIntents } from "../tactics/monsters.ts";
import { heroOrder, heroOrders, monsterOrders } from "../tactics/orders.ts";
import { act } from "./round.ts";
import { dueTime, type QuestTurn } from "./state.ts";

/** Of their mana, what a hero on guard regains on top of the usual. */
const GUARD_MANA = 0.15;
const LASTING_MARKS = ["poison", "rage", "steal", "vanish"] as const;

export function openRound(party: Party, turn: QuestTurn): void {
  turn.emit({
    type: "round",
    due: dueTime(party, turn),
    omen: null,
    intents: nextIntents(party, turn.random()),
  });
}

/** Plays the heroes' choices and the monsters' intents out. Says whether the party got away instead. */
export function skirmish(party: Party, turn: QuestTurn): "fled" | "fought" {
  const { choices } = party.battle as Battle;
  const random = turn.random();
  for (const hero of standing(party.heroes)) {
    const choice = choices[hero] as Choice;
    if (choice.do === "flee" && random.chance(party.numbers.flee_chance)) return "fled";
    if (!heroOrder(party, hero, choice)) act(party, hero, choice, turn);
  }
  // In the arena, equally agile heroes must not go in the order in which they were made.
  const orders = party.arena ? random.shuffle(heroOrders(party, choices)) : heroOrders(party, choices);
  clash(fieldOf(party), [...inTurn(party, orders), ...monsterOrders(party)], {
    fury: furyOf(party),
    luck: (chance) => (chance >= 1 || random.chance(chance) ? 1 : 0),
    tell: turn.emit,
  });
  return "fought";
}

export function nextRound(party: Party, turn: QuestTurn): void {
  turn.emit({ type: "recovered", conditions: fieldOf(party).map((fighter) => recovered(party, fighter)) });
  openRound(party, turn);
}

function recovered({ numbers }: Party, fighter: Fighter): Condition {
  const { health, maxMana } = fighter;
  const marks: Marks = {};
  for (const mark of LASTING_MARKS) if (fighter.marks[mark]) marks[mark] = fighter.marks[mark];
  const weakened: Condition["weakened"] = {};
  for (const [name, { reduction, rounds }] of Object.entries(fighter.weakened)) {
    const element = name as Element;
    if (rounds > 1) weakened[element] = { reduction, rounds: rounds - 1 };
    if ((fighter.marks[element] ?? 0) > 1) marks[element] = 1;
  }
  const share = isStanding(fighter) ? numbers.mana_regain + (fighter.marks.guard ? GUARD_MANA : 0) : 0;
  return { health, mana: Math.min(maxMana, fighter.mana + whole(maxMana * share)), marks, weakened };
}
