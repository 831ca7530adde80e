// A battle with tables, as plain numbers: heroes and monsters alike are fighters who carry out orders.
import { armorShare, weaponDamage } from "../formulas.ts";
import type { Effect } from "../pack/tables.ts";
import type { Figure, Hero, Marks, Monster, Party, Side, Weakened } from "../party.ts";

/** What a round can change about a fighter. */
export interface Condition {
  health: number;
  mana: number;
  marks: Marks;
  weakened: Weakened;
}

export interface Fighter extends Condition {
  side: Side;
  maxHealth: number;
  maxMana: number;
  defence: number;
  dodge: number;
}

/** Three follow from a spell's kind, and the others from `expose`, `rally` and `cover`. */
export type Combo = "shatter" | "melt" | "arc" | "opening" | "spur" | "cover";

/** One thing that happens as a round plays out. */
export type Beat =
  /** A hero's has the spell's `item` or the `skill`, and a monster's its `move`. `mana` is what it cost. */
  | ({ type: "acted"; by: Figure; name: string; on: Figure[]; mana: number } & Source)
  /** A slow move comes to nothing. */
  | ({ type: "broken"; by: Figure; name: string; mana: number } & Source)
  | {
      type: "affected";
      by: Figure;
      on: Figure;
      /** `hurt` is what thorns do to an attacker, and `fester` what poison does at the end of a round. */
      effect: Effect | "guard" | "hurt" | "fester";
      /** Of damage, what got through. `null` was dodged. */
      amount: number | null;
      /** That it would land. */
      chance: number;
      /** Each with the figure who set it up. */
      combos: { combo: Combo; with: Figure }[];
      after: Condition;
    };

export interface Source {
  item?: number;
  skill?: number;
  move?: number;
}

/** Of agility, this share is the chance to dodge, so that a plan is worth more than luck. */
const AGILITY_SHARE = 0.5;

export function conditionOf(fighter: Condition | Hero | Monster): Condition {
  return {
    health: fighter.health,
    mana: "mana" in fighter ? fighter.mana : 0,
    marks: { ...fighter.marks },
    weakened: { ...fighter.weakened },
  };
}

export function copyOf(fighter: Fighter): Fighter {
  const { health, mana, marks, weakened, side, maxHealth, maxMana, defence, dodge } = fighter;
  return {
    health,
    mana,
    marks: { ...marks },
    weakened: { ...weakened },
    side,
    maxHealth,
    maxMana,
    defence,
    dodge,
  };
}

export function heroDodge(party: Party, hero: Hero): number {
  return Math.min(party.numbers.most_dodge, hero.agility * AGILITY_SHARE);
}

export function fieldOf(party: Party): Fighter[] {
  const fighterOf = (each: Hero | Monster, side: Side, defence: number, dodge: number): Fighter => {
    const { health, mana, marks, weakened } = conditionOf(each);
    const maxMana = "maxMana" in each ? each.maxMana : 0;
    return { health, mana, marks, weakened, side, maxHealth: each.maxHealth, maxMana, defence, dodge };
  };
  return [
    ...party.heroes.map((hero) =>
      fighterOf(hero, hero.side ?? 0, armorShare(party, hero.equipped), heroDodge(party, hero)),
    ),
    ...(party.battle?.monsters ?? []).map((monster) => fighterOf(monster, 1, monster.defence, monster.dodge)),
  ];
}

/** What `strike 100` comes to. */
export function blowOf(party: Party, hero: Hero): number {
  return (1 + hero.strength) * weaponDamage(party, hero.equipped);
}

/** What `blast 100`, `heal 100` and the like come to. */
export function powerOf(hero: Hero): number {
  return (1 + hero.dexterity) * (12 + 6 * hero.level);
}
