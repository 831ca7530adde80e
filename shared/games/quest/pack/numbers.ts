import { z } from "../../../index.ts";

const between = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);
const whole = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
const share = between(0, 1);

/** The numbers of a pack's `rules.txt`, under the names that they have there. docs/reference/quest.md explains each. */
export const numbersSchema = z.strictObject({
  hero_health: whole(1, 10_000),
  hero_mana: whole(0, 10_000),
  hero_rubles: whole(0, 1_000_000),
  hero_experience: whole(0, 1_000_000),
  hero_stat: share,
  class_first: between(1, 10),
  class_second: between(1, 10),

  level_experience: whole(1, 1_000_000),
  level_health: whole(0, 10_000),
  level_mana: whole(0, 10_000),
  warrior_strength: share,
  warrior_dexterity: share,
  warrior_agility: share,
  sorcerer_strength: share,
  sorcerer_dexterity: share,
  sorcerer_agility: share,
  paladin_strength: share,
  paladin_dexterity: share,
  paladin_agility: share,

  fists: whole(1, 10_000),
  spell_spread: whole(0, 10_000),
  most_dodge: between(0, 0.9),

  monster_growth: share,
  monster_health: whole(1, 10_000),
  monster_damage: whole(1, 10_000),
  monster_defence: share,
  monster_dodge: share,
  monster_kind: between(1, 10),

  hero_regain: share,
  mana_regain: share,
  monster_regain: share,
  regain_rounds: whole(0, 100),

  campaign_experience: whole(1, 1_000_000),
  campaign_health: between(0.1, 10),
  flee_chance: share,
  guard: share,
  chest_rubles: whole(0, 1_000_000),
  boss_health: whole(1, 100_000),
  boss_damage: whole(1, 10_000),
  boss_defence: share,
  boss_dodge: share,
});

export type Numbers = z.output<typeof numbersSchema>;
