// The arithmetic of the rule book. The rules, the bots and the page's forecasts all use it.
import type { Seat } from "../../index.ts";
import type { HeroClass } from "./classes.ts";
import type { Numbers } from "./pack/numbers.ts";
import type { Element, Good, GoodOf, Stat } from "./pack/pack.ts";
import { goodsOf, type Growth, type Hero, type Kind, type Monster, type Party } from "./party.ts";
import { WEAKENS } from "./words.ts";

export const ENCOUNTER_PERCENT = 45;
export const MONSTER_SPREAD = 15;
export const WEAKENING_ROUNDS = 3;
export const TOP_LEVEL = 5;
export const HANDS = 2;

/** Of the boss's health, for one, two and three heroes. Few heroes spend more of their turns on guard. */
const BOSS_SHARES = [0.11, 0.55, 1];
/** The same for a campaign's monsters. A lone hero always meets their match; three meet two on average. */
const MONSTER_SHARES = [0.6, 0.9, 1];

export const FAVOURED: Record<HeroClass, [Stat, Stat]> = {
  warrior: ["strength", "agility"],
  sorcerer: ["dexterity", "agility"],
  paladin: ["strength", "dexterity"],
};

/** Rounds down, but not 29.999999999999996 to 29. */
export function whole(value: number): number {
  return Math.floor(value + 1e-9);
}

/** Stats are kept to four decimals, so that they read well in events. */
export function tidy(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}

export function newHero(numbers: Numbers, name: string, heroClass: HeroClass, seat: Seat): Hero {
  const bonuses = [numbers.class_first, numbers.class_second];
  const stat = (which: Stat): number =>
    tidy(numbers.hero_stat * (bonuses[FAVOURED[heroClass].indexOf(which)] ?? 1));
  return {
    name,
    class: heroClass,
    seat,
    level: 1,
    experience: numbers.hero_experience,
    health: numbers.hero_health,
    maxHealth: numbers.hero_health,
    mana: numbers.hero_mana,
    maxMana: numbers.hero_mana,
    strength: stat("strength"),
    dexterity: stat("dexterity"),
    agility: stat("agility"),
    rubles: numbers.hero_rubles,
    owned: [],
    equipped: [],
  };
}

/** The experience at which a level is reached. A campaign is longer, so its levels lie further apart. */
export function experienceFor({ mode, numbers }: Party, level: number): number {
  const step = mode === "campaign" ? numbers.campaign_experience : numbers.level_experience;
  return numbers.level_experience + step * (level - 1);
}

export function nextLevel(numbers: Numbers, hero: Hero): Growth {
  const grown = (stat: Stat): number => tidy(hero[stat] * (1 + numbers[`${hero.class}_${stat}`]));
  return {
    level: hero.level + 1,
    maxHealth: hero.maxHealth + numbers.level_health,
    maxMana: hero.maxMana + numbers.level_mana,
    strength: grown("strength"),
    dexterity: grown("dexterity"),
    agility: grown("agility"),
  };
}

export function partyLevel(party: Party): number {
  return Math.max(1, ...party.heroes.map((hero) => hero.level));
}

export function newMonster(party: Party, kind: Kind): Monster {
  const { numbers, mode, heroes } = party;
  const level = partyLevel(party);
  if (kind === "boss") {
    const health = Math.max(1, whole(numbers.boss_health * (BOSS_SHARES[heroes.length - 1] ?? 1)));
    const { boss_damage: damage, boss_defence: defence, boss_dodge: dodge } = numbers;
    return { kind, level: TOP_LEVEL, health, maxHealth: health, damage, defence, dodge, weakened: {} };
  }
  const m = 1 + numbers.monster_growth * (level - 1);
  const own = (best: Kind): number => (kind === best ? numbers.monster_kind : 1);
  const scale = mode === "campaign" ? numbers.campaign_health * (MONSTER_SHARES[heroes.length - 1] ?? 1) : 1;
  const health = Math.max(1, whole(numbers.monster_health * m * scale));
  return {
    kind,
    level,
    health,
    maxHealth: health,
    damage: tidy(numbers.monster_damage * (mode === "campaign" ? m : 1) * own("dragon")),
    defence: tidy(Math.min(1, numbers.monster_defence * m * own("exoskeleton"))),
    dodge: tidy(numbers.monster_dodge * m * own("spirit")),
    weakened: {},
  };
}

/** The stat that this element weakens, as it is now. The monster's own value is never changed. */
export function statUnder(monster: Monster, element: Element): number {
  return monster[WEAKENS[element]] * (1 - (monster.weakened[element]?.reduction ?? 0));
}

export function hitChance(party: Party, monster: Monster): number {
  return 1 - Math.min(party.numbers.most_dodge, statUnder(monster, "lightning"));
}

export function dodgeChance(party: Party, hero: Hero): number {
  return Math.min(party.numbers.most_dodge, hero.agility);
}

export function weaponDamage(party: Party, equipped: readonly number[]): number {
  const weapons = goodsOf(party, equipped, "weapon");
  return weapons.length === 0 ? party.numbers.fists : weapons.reduce((sum, weapon) => sum + weapon.damage, 0);
}

export function armorShare(party: Party, equipped: readonly number[]): number {
  return goodsOf(party, equipped, "armor")[0]?.share ?? 0;
}

/** A blow that lands always does something, so that every battle ends. */
export function attackDamage(party: Party, hero: Hero, monster: Monster): number {
  return Math.max(
    1,
    whole((1 + hero.strength) * weaponDamage(party, hero.equipped) * (1 - statUnder(monster, "fire"))),
  );
}

/** `roll` is from 0 to the pack's `spell_spread`. */
export function spellDamage(hero: Hero, spell: GoodOf<"spell">, roll: number): number {
  return Math.max(1, whole((spell.damage + roll) * (1 + hero.dexterity)));
}

/** `roll` is from 0 to `MONSTER_SPREAD`. `force` scales it, for a guard or the boss's fist. */
export function monsterDamage(party: Party, monster: Monster, hero: Hero, roll: number, force = 1): number {
  return Math.max(
    1,
    whole((statUnder(monster, "ice") + roll) * force * (1 - armorShare(party, hero.equipped))),
  );
}

export function salePrice(good: Good): number {
  return whole(good.price / 2);
}

export function reward(hero: Hero, monsters: number): { experience: number; rubles: number } {
  return { experience: 25 * monsters, rubles: 5 * monsters + 10 * hero.level };
}

export function score(party: Party, isWon: boolean, defeatsLeft: number): number {
  const rubles = party.heroes.reduce((sum, hero) => sum + hero.rubles, 0);
  return 10 * party.tally.monsters + whole(rubles / 10) + (isWon ? 1000 + 250 * defeatsLeft : 0);
}
