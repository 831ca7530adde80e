import type { Random, Strength } from "../../../index.ts";
import type { Choice } from "../actions.ts";
import { dodgeChance, hitChance, MONSTER_SPREAD, monsterDamage } from "../formulas.ts";
import type { GoodOf } from "../pack/pack.ts";
import {
  type Battle,
  goodAt,
  type Hero,
  heroAt,
  isBotSeat,
  isStanding,
  itemsOf,
  monsterAt,
  type Party,
  standing,
} from "../party.ts";
import { attackWorth, spellHarm, spellWorth, threatOf } from "./worth.ts";

/** A spell must beat a plain attack by this much to be worth its mana. */
const SPELL_MARGIN = 1.1;

/** It never drinks or changes equipment in battle, so it is safe as cover for a player's hero. */
export function fight(party: Party, index: number, strength: Strength, random: Random): Choice {
  const hero = heroAt(party, index);
  const { monsters, omen } = party.battle as Battle;
  const target = strength === "weak" ? random.pick(standing(monsters)) : pickTarget(party, index);
  const spell = bestSpell(party, hero, target);
  const cast: Choice | null = spell && { do: "cast", item: spell.item, target };

  if (strength !== "weak" && omen?.move === "crush" && omen.hero === index) return { do: "guard" };
  if (strength === "strong" && omen?.move === "gather" && cast) return cast;
  if (strength === "strong" && !omen && shouldFlee(party)) return { do: "flee" };

  const attack = attackWorth(party, hero, monsterAt(party, target));
  const isEnough = attack >= healthLeft(party, target, index);
  const keepsMana = strength === "strong" && omen && spell && hero.mana < spell.mana * 2;
  return cast && spell && spell.worth > attack * SPELL_MARGIN && !isEnough && !keepsMana
    ? cast
    : { do: "attack", target };
}

function bestSpell(
  party: Party,
  hero: Hero,
  target: number,
): { item: number; worth: number; mana: number } | null {
  const castable = itemsOf(party, hero.owned, "spell").flatMap((item) => {
    const spell = goodAt(party, item) as GoodOf<"spell">;
    return spell.mana > hero.mana
      ? []
      : [{ item, mana: spell.mana, worth: spellWorth(party, hero, spell, monsterAt(party, target)) }];
  });
  return castable.sort((a, b) => b.worth - a.worth)[0] ?? null;
}

/** The monster's health after what the others mean to do to it. */
function healthLeft(party: Party, target: number, except: number): number {
  const monster = monsterAt(party, target);
  return (party.battle as Battle).choices.reduce((health, choice, index) => {
    if (!choice || index === except || !("target" in choice) || choice.target !== target) return health;
    const hero = heroAt(party, index);
    if (choice.do !== "cast") return health - attackWorth(party, hero, monster);
    return health - spellHarm(party, hero, goodAt(party, choice.item) as GoodOf<"spell">, monster);
  }, monster.health);
}

/** The most harm stopped for the least work. A blow at one that falls first goes on to the next. */
function pickTarget(party: Party, index: number): number {
  const urgency = (target: number): number => {
    const monster = monsterAt(party, target);
    return (
      (threatOf(monster) * hitChance(party, monster) * (1 - monster.defence)) /
      Math.max(1, healthLeft(party, target, index))
    );
  };
  return standing((party.battle as Battle).monsters).sort((a, b) => urgency(b) - urgency(a))[0] as number;
}

/** Only a party of bots runs: where a person plays, that is theirs to call. */
function shouldFlee(party: Party): boolean {
  const heroes = party.heroes.filter(isStanding);
  if (party.mode !== "campaign" || heroes.some((hero) => !isBotSeat(party, hero.seat))) return false;
  const monsters = (party.battle as Battle).monsters.filter(isStanding);
  const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
  const toWin = total(
    monsters.map(
      (monster) => monster.health / total(heroes.map((hero) => attackWorth(party, hero, monster))),
    ),
  );
  const harmTo = (hero: Hero): number =>
    total(monsters.map((monster) => monsterDamage(party, monster, hero, MONSTER_SPREAD / 2))) *
    (1 - dodgeChance(party, hero));
  const toLose = total(heroes.map((hero) => hero.health / harmTo(hero)));
  return toLose < 2 && toWin > toLose * 2;
}
