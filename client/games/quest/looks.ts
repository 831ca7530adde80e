// Which sprite or icon stands for what. A host's content tree can add sprites for its own packs.
import type { Good } from "../../../shared/games/quest/pack/pack.ts";
import type { Breed } from "../../../shared/games/quest/pack/tables.ts";
import {
  breedOf,
  type Hero,
  type Marks,
  type Monster,
  type Party,
} from "../../../shared/games/quest/party.ts";

export interface Look {
  sprite: string;
  /** For a content tree that lacks `sprite`. */
  fallback: string;
}

const dashed = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "-");

export function breedLook({ name, family }: Breed): Look {
  return { sprite: name === "Ash Colossus" ? "boss" : `monster-${dashed(name)}`, fallback: family };
}

export function eventLook({ name }: { name: string }): Look {
  return { sprite: `event-${dashed(name)}`, fallback: "villager" };
}

export function lookOf(party: Party, fighter: Hero | Monster): Look {
  const breed = "kind" in fighter && breedOf(party, fighter);
  const sprite = "kind" in fighter ? fighter.kind : fighter.class;
  return breed ? breedLook(breed) : { sprite, fallback: sprite };
}

export function glyphOf(good: Good): string {
  if (good.kind === "weapon") return good.hands === 2 ? "weapon-2" : "weapon";
  return good.kind === "armor" ? "armor" : good.kind === "potion" ? good.stat : good.element;
}

const OTHER_GLYPHS: Partial<Record<keyof Marks, string>> = {
  strike: "weapon",
  steal: "ruble",
  vanish: "flee",
};

/** Most effects have an icon of their own name. */
export function effectGlyph(effect: keyof Marks): string {
  return OTHER_GLYPHS[effect] ?? effect;
}
