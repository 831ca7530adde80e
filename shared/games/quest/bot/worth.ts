// What blows and goods are worth, in points of damage.
import {
  armorShare,
  attackDamage,
  dodgeChance,
  hitChance,
  MONSTER_SPREAD,
  newMonster,
  spellDamage,
} from "../formulas.ts";
import type { GoodOf } from "../pack/pack.ts";
import { goodsOf, type Hero, KINDS, type Monster, type Party } from "../party.ts";
import { blowOf, heroDodge, powerOf } from "../tactics/field.ts";
import { COMBO_BONUS } from "../tactics/clash.ts";

/** Of a weakening's three rounds, about this many are of use before the monster falls. */
const USEFUL_ROUNDS = 2;

export function attackWorth(party: Party, hero: Hero, monster: Monster): number {
  return hitChance(party, monster) * attackDamage(party, hero, monster);
}

export function spellHarm(party: Party, hero: Hero, spell: GoodOf<"spell">, monster: Monster): number {
  return hitChance(party, monster) * spellDamage(hero, spell, party.numbers.spell_spread / 2);
}

/** The spell's damage, and what its weakening spares the party or adds to the party's blows. */
export function spellWorth(party: Party, hero: Hero, spell: GoodOf<"spell">, monster: Monster): number {
  // Half of the party's blows, as they fall on other monsters too, or are spells themselves.
  const blows = party.heroes.reduce((sum, each) => sum + attackWorth(party, each, monster), 0) / 2;
  const aRound = {
    ice: monster.damage * (monster.kind === "boss" ? party.heroes.length : 1),
    fire: (blows * monster.defence) / Math.max(0.1, 1 - monster.defence),
    lightning: (blows * monster.dodge) / hitChance(party, monster),
  }[spell.element];
  const rounds = Math.max(0, USEFUL_ROUNDS - (monster.weakened[spell.element]?.rounds ?? 0));
  return (
    spellHarm(party, hero, spell, monster) + hitChance(party, monster) * aRound * spell.reduction * rounds
  );
}

/** What the hero deals in a round, times how long they last. Only ratios of it mean anything. */
export function might(party: Party, hero: Hero): number {
  if (party.tables) return mightWithTables(party, hero);
  const spells = goodsOf(party, hero.owned, "spell");
  // Mana comes back each round and a little more at markets, which pays for a spell in only some rounds.
  const manaARound = hero.maxMana * (party.numbers.mana_regain + 0.01);
  const dealt = KINDS.reduce((sum, kind) => {
    const monster = newMonster(party, kind);
    const attack = attackWorth(party, hero, monster);
    const extras = spells.map(
      (spell) => (spellWorth(party, hero, spell, monster) - attack) * Math.min(1, manaARound / spell.mana),
    );
    return sum + attack + Math.max(0, ...extras);
  }, 0);
  return dealt / Math.max(0.01, (1 - armorShare(party, hero.equipped)) * (1 - dodgeChance(party, hero)));
}

/** Of a weapon's blow, about this much gets past defence and dodging. */
const LANDING = 0.75;
/** Each kind of spell that a side has answers one more kind of foe. */
const KIND_WORTH = 0.08;

function mightWithTables(party: Party, hero: Hero): number {
  const others = party.heroes.filter(({ name, side }) => name !== hero.name && side === hero.side);
  const blow = blowOf(party, hero) * LANDING;
  const followUp = Math.max(blow, ...others.map((other) => blowOf(party, other) * LANDING));
  const spells = goodsOf(party, hero.owned, "spell").filter(({ mana }) => mana <= hero.maxMana);
  const cast = Math.max(
    blow,
    ...spells.map(
      (spell) => spellDamage(hero, spell, party.numbers.spell_spread / 2) + followUp * COMBO_BONUS,
    ),
  );
  const casting = hero.class === "sorcerer" ? 0.6 : 0.25;
  const kinds = new Set(
    [hero, ...others].flatMap(({ owned }) => goodsOf(party, owned, "spell")).map(({ element }) => element),
  );
  const dealt =
    (blow * (1 - casting) + cast * casting + powerOf(hero) * 0.15) * (1 + KIND_WORTH * kinds.size);
  // Magic goes past armor and agility.
  const taken = 0.35 + 0.65 * (1 - armorShare(party, hero.equipped)) * (1 - heroDodge(party, hero));
  return dealt / taken;
}

export function threatOf(monster: Monster): number {
  return monster.damage + MONSTER_SPREAD / 2;
}
