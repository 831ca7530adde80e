// A breed as the party meets it, and what it means to do.
import type { Random } from "../../../index.ts";
import { MONSTER_SPREAD, tidy, whole } from "../formulas.ts";
import type { Breed, Move, Tables } from "../pack/tables.ts";
import {
  type Battle,
  breedOf,
  heroAt,
  type Intent,
  isStanding,
  type Monster,
  monsterAt,
  type Party,
  standing,
} from "../party.ts";

/** Factors against one, two and three heroes. Combinations grow with the levels, and so does `growth` of health. */
const ODDS = [
  { health: 0.45, growth: 0, guardian: 0.2, damage: 0.5 },
  { health: 0.7, growth: 0.1, guardian: 0.5, damage: 0.75 },
  { health: 1.05, growth: 0.7, guardian: 1, damage: 1 },
] as const;

export function monsterOf(party: Party, breed: number, level: number): Monster {
  const { numbers, heroes } = party;
  const { family, isGuardian, defence, dodge, ...table } = (party.tables as Tables).breeds[breed] as Breed;
  const odds = ODDS[heroes.length - 1] ?? ODDS[2];
  const m = 1 + numbers.monster_growth * (level - 1);
  const usual = isGuardian
    ? numbers.boss_health * odds.guardian
    : numbers.monster_health * numbers.campaign_health * m * m * odds.health * (1 + odds.growth * (m - 1));
  const health = Math.max(1, whole((usual * table.health) / 100));
  const damage = isGuardian ? numbers.boss_damage / 2 : numbers.monster_damage + MONSTER_SPREAD / 2;
  return {
    kind: isGuardian ? "boss" : family,
    breed,
    level,
    health,
    maxHealth: health,
    damage: tidy(damage * m * odds.damage),
    defence: defence / 100,
    dodge: dodge / 100,
    weakened: {},
  };
}

/** For the round that is about to begin. */
export function nextIntents(party: Party, random: Random): (Intent | null)[] {
  const { monsters, rounds } = party.battle as Battle;
  return monsters.map((monster, index) => {
    if (!isStanding(monster)) return null;
    const { moves } = breedOf(party, monster) as Breed;
    // Neighbours are out of step with each other, but one that will vanish always starts at the beginning.
    const start = moves.some(({ effects }) => effects.vanish) ? 0 : index;
    const move = (start + rounds) % moves.length;
    return { move, on: targetOf(party, index, moves[move] as Move, random) };
  });
}

function targetOf(party: Party, index: number, { aim }: Move, random: Random): number {
  const heroes = standing(party.heroes);
  if (aim === "foe") return random.pick(heroes);
  if (aim === "weakest")
    return heroes.sort((a, b) => heroAt(party, a).health - heroAt(party, b).health)[0] as number;
  const fitness = (other: number): number =>
    monsterAt(party, other).health / monsterAt(party, other).maxHealth;
  const [neediest = index] = standing((party.battle as Battle).monsters)
    .filter((other) => aim === "friend" && other !== index)
    .sort((a, b) => fitness(a) - fitness(b));
  return party.heroes.length + neediest;
}
