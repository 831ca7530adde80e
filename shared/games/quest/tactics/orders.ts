// What a hero's choice or a monster's intent comes to, in points.
import type { Choice } from "../actions.ts";
import { spellDamage } from "../formulas.ts";
import type { GoodOf } from "../pack/pack.ts";
import type { Aim, Breed, Effect, Effects, Move } from "../pack/tables.ts";
import {
  type Battle,
  breedOf,
  type Figure,
  goodAt,
  type Hero,
  heroAt,
  type Intent,
  monsterAt,
  type Party,
  skillAt,
} from "../party.ts";
import { blowOf, powerOf, type Source } from "./field.ts";

const MARKS = [
  "heal",
  "poison",
  "shield",
  "thorns",
  "rage",
  "expose",
  "weaken",
  "rally",
  "cover",
  "guard",
  "stun",
  "ice",
  "fire",
  "lightning",
  "sap",
  "steal",
] as const;
export type Mark = (typeof MARKS)[number];

export interface Order {
  by: Figure;
  name: string;
  source: Source;
  aim: Aim;
  on: Figure;
  effects: Effects & { guard?: number };
  /** Those of the effects that come after any damage, in the order in which they do. */
  marks: Mark[];
  mana: number;
  /** Lower goes first. */
  phase: number;
}

/** Help comes first and set-ups before blows, so that heroes combine whatever their order in the party. */
const PHASES = { help: 0, magic: 1, setUp: 2, blow: 3, monster: 4, slow: 5 };

const OF_POWER: Effect[] = ["blast", "poison", "heal", "shield", "thorns"];
const SET_UPS: Effect[] = ["ice", "fire", "lightning", "expose", "weaken"];

export function isHelp(aim: Aim): boolean {
  return aim === "friend" || aim === "friends" || aim === "self";
}

/** Whether whoever makes the move picks its target. */
export function isAimed(aim: Aim): boolean {
  return aim === "foe" || aim === "weakest" || aim === "friend";
}

function inPoints(effects: Effects, blow: number, power: number): Effects {
  const points = { ...effects };
  if (effects.strike) points.strike = Math.round((effects.strike * blow) / 100);
  for (const effect of OF_POWER) {
    const amount = effects[effect];
    if (amount) points[effect] = Math.round((amount * power) / 100);
  }
  return points;
}

export function skillEffects(party: Party, hero: Hero, skill: number): Effects {
  return inPoints(skillAt(party, skill).effects, blowOf(party, hero), powerOf(hero));
}

function marksOf(effects: Order["effects"]): Mark[] {
  return MARKS.filter((mark) => effects[mark] !== undefined);
}

function phaseOf({ aim, effects }: Pick<Move, "aim" | "effects">, isMonster: boolean): number {
  if (effects.slow) return PHASES.slow;
  // A monster's healing comes late, so that felling the healer or its patient prevents it.
  if (isHelp(aim) && !(isMonster && (effects.heal || effects.rage || effects.vanish))) return PHASES.help;
  if (isMonster) return PHASES.monster;
  if (!effects.strike) return PHASES.magic;
  return SET_UPS.some((effect) => effects[effect]) ? PHASES.setUp : PHASES.blow;
}

/** The figure that a choice names. */
export function figureOf(party: Party, choice: Choice): Figure | null {
  if (!("target" in choice)) return null;
  if (choice.do !== "skill") return party.arena ? choice.target : party.heroes.length + choice.target;
  const { aim } = skillAt(party, choice.skill);
  if (!isAimed(aim)) return null;
  return party.arena || aim === "friend" ? choice.target : party.heroes.length + choice.target;
}

/** `null` for drinking, changing equipment and retreat, which are done before the blows. */
export function heroOrder(party: Party, by: number, choice: Choice): Order | null {
  const hero = heroAt(party, by);
  const on = figureOf(party, choice) ?? by;
  const order = (
    name: string,
    aim: Aim,
    effects: Order["effects"],
    mana = 0,
    source: Source = {},
  ): Order => ({
    by,
    name,
    source,
    aim,
    on,
    effects,
    marks: marksOf(effects),
    mana,
    phase: phaseOf({ aim, effects }, false),
  });
  switch (choice.do) {
    case "attack":
      return order("Attack", "foe", { strike: Math.round(blowOf(party, hero)) });
    case "guard":
      return order("Guard", "self", { guard: Math.round(party.numbers.guard * 100) });
    case "cast": {
      const spell = goodAt(party, choice.item) as GoodOf<"spell">;
      const blast = spellDamage(hero, spell, party.numbers.spell_spread / 2);
      const effects = { blast, [spell.element]: Math.round(spell.reduction * 100) };
      return order(spell.name, "foe", effects, spell.mana, { item: choice.item });
    }
    case "skill": {
      const { name, aim, mana } = skillAt(party, choice.skill);
      return order(name, aim, skillEffects(party, hero, choice.skill), mana, { skill: choice.skill });
    }
    default:
      return null;
  }
}

export function monsterOrder(party: Party, index: number, { move, on }: Intent): Order {
  const monster = monsterAt(party, index);
  const { name, aim, effects } = (breedOf(party, monster) as Breed).moves[move] as Move;
  return {
    by: party.heroes.length + index,
    name,
    source: { move },
    aim,
    on,
    effects: inPoints(effects, monster.damage, monster.damage),
    marks: marksOf(effects),
    mana: 0,
    phase: phaseOf({ aim, effects }, true),
  };
}

export function monsterOrders(party: Party): Order[] {
  const { intents = [] } = party.battle as Battle;
  return intents.flatMap((intent, index) => (intent ? [monsterOrder(party, index, intent)] : []));
}

export function heroOrders(party: Party, choices: readonly (Choice | null)[]): Order[] {
  return choices.flatMap((choice, hero) => (choice && heroOrder(party, hero, choice)) ?? []);
}
