// The names of things, for the page and the console alike.
import type { Choice } from "./actions.ts";
import type { HeroClass } from "./classes.ts";
import type { Element, Good } from "./pack/pack.ts";
import {
  breedOf,
  goodAt,
  heroAt,
  type Kind,
  type Monster,
  monsterAt,
  type Omen,
  type Party,
  type SiteKind,
  skillAt,
} from "./party.ts";

export const CLASS_NAMES: Record<HeroClass, string> = {
  warrior: "Warrior",
  sorcerer: "Sorcerer",
  paladin: "Paladin",
};

export const KIND_NAMES: Record<Kind, string> = {
  dragon: "Dragon",
  exoskeleton: "Exoskeleton",
  spirit: "Spirit",
  boss: "Ash Colossus",
};

export const REGION_NAMES = ["The Olive Hills", "The Reed Marsh", "The Ember Peaks"];

export const WEAKENS: Record<Element, "damage" | "defence" | "dodge"> = {
  ice: "damage",
  fire: "defence",
  lightning: "dodge",
};

export const VISITS: Record<SiteKind, string> = {
  gate: "Go through the gate",
  lair: "Challenge the Ash Colossus",
  chest: "Open the chest",
  shepherd: "Talk to the shepherd",
  healer: "Talk to the healer",
  elder: "Talk to the elder",
};

export function monsterName(party: Party, monster: Monster): string {
  return breedOf(party, monster)?.name ?? KIND_NAMES[monster.kind];
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** What a good does, in a few words. */
export function effectOf(good: Good): string {
  switch (good.kind) {
    case "weapon":
      return `${good.damage} damage, ${good.hands === 1 ? "one hand" : "two hands"}`;
    case "armor":
      return `takes off ${percent(good.share)} of damage`;
    case "potion":
      return `+${percent(good.boost)} ${good.stat}, for good`;
    case "spell":
      return `${good.damage}+ ${good.element} damage, −${percent(good.reduction)} ${WEAKENS[good.element]}, ${good.mana} mana`;
  }
}

export function intentOf(party: Party, choice: Choice): string {
  const foe = (target: number): string =>
    party.arena ? heroAt(party, target).name : monsterName(party, monsterAt(party, target));
  switch (choice.do) {
    case "attack":
      return `Attack ${foe(choice.target)}`;
    case "cast":
      return `${goodAt(party, choice.item).name} on ${foe(choice.target)}`;
    case "skill": {
      const { name, aim } = skillAt(party, choice.skill);
      if (aim === "friend") return `${name} on ${heroAt(party, choice.target).name}`;
      return aim === "foe" || aim === "weakest" ? `${name} on ${foe(choice.target)}` : name;
    }
    case "drink":
      return `Drink ${goodAt(party, choice.item).name}`;
    case "equip":
      return `Equip ${goodAt(party, choice.item).name}`;
    case "unequip":
      return `Put away ${goodAt(party, choice.item).name}`;
    case "guard":
      return "Guard";
    case "flee":
      return "Call a retreat";
  }
}

export function omenText(party: Party, omen: Omen): string {
  switch (omen.move) {
    case "crush":
      return `The Colossus raises a fist over ${heroAt(party, omen.hero).name}, who had better guard.`;
    case "sweep":
      return "The Colossus draws back its arm to sweep the whole party.";
    case "gather":
      return "The Colossus gathers embers to mend itself. A spell would break that.";
  }
}

/** A pack may have a last guardian of its own. */
export function endsWithColossus({ tables }: Party): boolean {
  return tables?.breeds.some(({ name }) => name === KIND_NAMES.boss) ?? true;
}

/** Such as `Ada, Bo and Cy`. */
export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}
