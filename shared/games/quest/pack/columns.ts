// The columns of each table, and what other people call them.
import { keyOf } from "./lines.ts";
import type { Element, Good, Stat } from "./pack.ts";

export type Kind = Good["kind"];

export const COLUMNS = {
  weapon: ["name", "price", "level", "damage", "hands"],
  armor: ["name", "price", "level", "percent"],
  potion: ["name", "price", "level", "fraction", "stat"],
  spell: ["name", "price", "level", "damage", "mana", "reduction", "kind"],
} as const satisfies Record<Kind, readonly string[]>;

export type Column = (typeof COLUMNS)[Kind][number];

export const KINDS = Object.keys(COLUMNS) as Kind[];

const SYNONYMS: Record<Column, string> = {
  name: "item itemname title weapon weaponname armorname potion potionname spell spellname ονομα",
  price: "cost rubles gold τιμη κοστος",
  level: "lvl lv minlevel minimumlevel requiredlevel reqlevel levelrequired levelreq επιπεδο",
  damage: "dmg attack power basedamage mindamage damagemin ζημια",
  hands: "hand handed requiredhands handsrequired numhands χερια",
  percent: "percentage pct share fraction defence defense protection reduction damagereduction ποσοστο αμυνα",
  fraction: "percent percentage pct share boost bonus amount increase attributeincrease statincrease αυξηση",
  stat: "stats attribute attributeaffected affected affects type kind χαρακτηριστικο",
  mana: "mp manacost requiredmana μανα",
  reduction: "effect weaken weakens weakening debuff percent percentage fraction μειωση",
  kind: "type element spelltype school ειδος τυπος",
};

const HEADINGS = new Map(
  KINDS.map((kind) => {
    const pairs = COLUMNS[kind].flatMap((column) =>
      [column, ...SYNONYMS[column].split(" ")].map((word) => [word, column] as const),
    );
    return [kind, new Map<string, Column>(pairs)];
  }),
);

/** A unit in brackets, as in `price (rubles)`, is no part of the name. */
export function columnCalled(heading: string, kind: Kind): Column | null {
  return HEADINGS.get(kind)?.get(keyOf(heading.replace(/[([].*/, ""))) ?? null;
}

export function holdsWords(column: Column | null | undefined): boolean {
  return column === "name" || column === "stat" || column === "kind";
}

function vocabulary<Word extends string>(spellings: Record<Word, string>): Map<string, Word> {
  const words = Object.keys(spellings) as Word[];
  return new Map(words.flatMap((word) => [word, ...spellings[word].split(" ")].map((key) => [key, word])));
}

export const STATS = vocabulary<Stat>({
  strength: "str δυναμη",
  dexterity: "dex επιδεξιοτητα",
  agility: "agi ευκινησια",
});

export const ELEMENTS = vocabulary<Element>({
  ice: "icespell παγος",
  fire: "firespell φωτια",
  lightning: "lighting lightningspell lightingspell κεραυνος αστραπη",
});
