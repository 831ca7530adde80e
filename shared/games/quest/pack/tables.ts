// A pack's monsters, skills and events, once they have been read. docs/reference/packs.md describes the files.
import { z } from "../../../index.ts";
import { CLASSES } from "../classes.ts";
import { KINDS } from "../party.ts";

export const REGIONS = 3;
export const MOST_ROWS = 200;

/** `weakest` is the foe with the least health. */
export const AIMS = ["foe", "weakest", "foes", "friend", "friends", "self"] as const;

/** What a move does to its targets. Each has an amount. */
export const MEASURED_EFFECTS = [
  "strike",
  "blast",
  "drain",
  "poison",
  "sap",
  "steal",
  "ice",
  "fire",
  "lightning",
  "expose",
  "weaken",
  "heal",
  "shield",
  "cover",
  "thorns",
  "rally",
  "rage",
] as const;
/** Those with no amount. `slow` and `pierce` say how the move is made, and `vanish` takes its maker away. */
export const PLAIN_EFFECTS = ["stun", "slow", "pierce", "vanish"] as const;

/** What an event's option gives each hero, or takes. `battle` starts one. */
export const OUTCOMES = [
  "rubles",
  "experience",
  "health",
  "vigour",
  "mana",
  "strength",
  "dexterity",
  "agility",
  "battle",
] as const;

const name = z.string().min(1).max(64);
const text = z.string().max(300);
const amount = z.int().min(0).max(1000);

const move = {
  name,
  aim: z.enum(AIMS),
  effects: z.partialRecord(z.enum([...MEASURED_EFFECTS, ...PLAIN_EFFECTS]), amount),
};
const moveSchema = z.strictObject(move);

export const breedSchema = z.strictObject({
  name,
  family: z.enum(KINDS),
  /** Where it is first met, from 1. */
  region: z.int().min(1).max(REGIONS),
  isGuardian: z.boolean(),
  /** Percent of the health that `rules.txt` gives a monster, or the boss. */
  health: amount.min(1),
  defence: z.int().min(0).max(90),
  dodge: z.int().min(0).max(90),
  trick: text,
  /** It makes them in turn. */
  moves: z.array(moveSchema).min(1).max(12),
});

export const skillSchema = z.strictObject({
  ...move,
  class: z.enum(CLASSES),
  level: z.int().min(1).max(5),
  mana: amount,
});

export const happeningSchema = z.strictObject({
  name,
  /** A camp is always on offer before a guardian. Other events are drawn. */
  isCamp: z.boolean(),
  text,
  options: z
    .array(z.strictObject({ name, gives: z.partialRecord(z.enum(OUTCOMES), z.int().min(-1000).max(1000)) }))
    .min(2)
    .max(4)
    .refine(
      (options) => isFree(options.at(-1)?.gives ?? {}),
      "its last option costs rubles or starts a battle",
    ),
});

export const tablesSchema = z.strictObject({
  breeds: z
    .array(breedSchema)
    .max(MOST_ROWS)
    .refine((breeds) => gapsIn(breeds).length === 0, "it lacks a guardian, or a monster of region 1"),
  skills: z.array(skillSchema).max(MOST_ROWS),
  events: z.array(happeningSchema).max(MOST_ROWS),
});

export type Tables = z.output<typeof tablesSchema>;
export type Breed = z.output<typeof breedSchema>;
export type Skill = z.output<typeof skillSchema>;
export type Happening = z.output<typeof happeningSchema>;
export type Move = z.output<typeof moveSchema>;
export type Aim = Move["aim"];
export type Effects = Move["effects"];
export type Effect = keyof Effects;
export type Gives = Happening["options"][number]["gives"];

/** An event's last option must be: every party can take it, and one that walks on does. */
export function isFree({ rubles = 0, battle }: { rubles?: number; battle?: number }): boolean {
  return rubles >= 0 && !battle;
}

/** What a campaign needs and these monsters lack. */
export function gapsIn(breeds: readonly { region: number; isGuardian: boolean }[]): string[] {
  const has = (region: number, isGuardian: boolean): boolean =>
    breeds.some((breed) => breed.region === region && breed.isGuardian === isGuardian);
  const regions = Array.from({ length: REGIONS }, (_, i) => i + 1);
  return [
    ...(has(1, false) ? [] : ["a monster of region 1"]),
    ...regions.filter((region) => !has(region, true)).map((region) => `a guardian of region ${region}`),
  ];
}
