// How each event of a round looks and sounds, with tables or without.
import type { PartyEvent } from "../../../../shared/games/quest/events.ts";
import type { Effects } from "../../../../shared/games/quest/pack/tables.ts";
import {
  breedOf,
  type Figure,
  figuresOf,
  monsterAt,
  type Party,
  skillAt,
} from "../../../../shared/games/quest/party.ts";
import type { Beat } from "../../../../shared/games/quest/tactics/field.ts";
import { COMBOS } from "../../../../shared/games/quest/tactics/words.ts";
import type { Colour } from "../../../engine/index.ts";

export const WIND_UP_MS = 260;

/** What leads up to an event. */
export interface Swing {
  by: Figure;
  /** Called out over the figure. */
  name?: string;
  /** Whom it rushes at. Magic and help are made on the spot. */
  at: Figure | null;
}

/** What an event does to a figure. */
export interface Impact {
  on: Figure;
  text: string;
  colour: Colour;
  /** An animated sprite. */
  effect?: string;
  sound?: string;
  hurts?: boolean;
}

type Affected = Extract<Beat, { type: "affected" }>;
type Show = [text: (amount: number) => string, colour: Colour, effect?: string, sound?: string];

const WOUNDS: Partial<Record<Affected["effect"], string>> = {
  strike: "slash",
  hurt: "slash",
  blast: "blast",
  fester: "fumes",
};

const MARKS: Partial<Record<Affected["effect"], Show>> = {
  ice: [() => "", "sky", "ice", "ice"],
  fire: [() => "", "orange", "fire", "fire"],
  lightning: [() => "", "gold", "lightning", "lightning"],
  heal: [(n) => `+${n}`, "lime", "sparkle", "drink"],
  poison: [() => "Poison", "lime", "fumes", "hex"],
  sap: [(n) => `-${n} mana`, "sky", undefined, "hex"],
  steal: [(n) => `Took ${n}`, "gold", undefined, "coins"],
  expose: [() => "Exposed", "pink", undefined, "hex"],
  weaken: [() => "Weak", "violet", undefined, "hex"],
  stun: [() => "Stunned", "gold"],
  shield: [(n) => `Shield ${n}`, "sky", "shield", "equip"],
  guard: [() => "", "sky", "shield", "equip"],
  cover: [() => "Covered", "sky", "shield", "equip"],
  thorns: [() => "Thorns", "lime", undefined, "equip"],
  rally: [() => "Rallied", "gold", "sparkle", "choose"],
  rage: [() => "Rage", "red", "fire", "hex"],
  vanish: [() => "Gone", "fog", undefined, "flee"],
};

function isWeapon(party: Party, { by, on, item, skill, move }: Extract<Beat, { type: "acted" }>): boolean {
  const effects: Effects | undefined =
    skill === undefined
      ? move === undefined
        ? undefined
        : breedOf(party, monsterAt(party, by - party.heroes.length))?.moves[move]?.effects
      : skillAt(party, skill).effects;
  return effects ? effects.strike !== undefined : item === undefined && on[0] !== by;
}

export function swingOf(party: Party, event: PartyEvent): Swing | null {
  const first = party.heroes.length;
  if (event.type === "struck") return { by: event.hero, at: event.spell ? null : first + event.monster };
  if (event.type === "hit") return { by: first + event.monster, at: event.hero };
  if (event.type !== "acted") return null;
  const name = event.name === "Attack" ? undefined : event.name;
  return { by: event.by, name, at: isWeapon(party, event) ? (event.on[0] ?? null) : null };
}

function wound(party: Party, on: Figure, damage: number | null, effect: string): Impact {
  if (damage === null) return { on, text: "Dodged", colour: "fog", sound: "miss" };
  if (damage === 0) return { on, text: "Blocked", colour: "sky", effect: "shield", sound: "equip" };
  const impact = { on, text: String(damage), effect, hurts: true };
  if (on < party.heroes.length)
    return { ...impact, colour: "pink", sound: figuresOf(party)[on]?.health === 0 ? "faint" : "hurt" };
  return { ...impact, colour: "white", sound: { slash: "hit", fumes: "hex" }[effect] ?? effect };
}

function affect(party: Party, { on, effect, amount, combos }: Affected): Impact | null {
  const blow = WOUNDS[effect];
  if (!blow) {
    const show = MARKS[effect];
    return show ? { on, text: show[0](amount ?? 0), colour: show[1], effect: show[2], sound: show[3] } : null;
  }
  const impact = wound(party, on, amount, blow);
  const names = combos.map(({ combo }) => `${COMBOS[combo].name}!`);
  if (names.length === 0) return impact;
  return { ...impact, text: [...names, impact.text].join("\n"), colour: "gold", sound: "combo" };
}

/** The event has been applied. */
export function impactOf(party: Party, event: PartyEvent): Impact | null {
  const first = party.heroes.length;
  switch (event.type) {
    case "struck": {
      const spell = event.spell && party.goods[event.spell.item];
      const effect = spell?.kind === "spell" ? spell.element : "slash";
      return wound(party, first + event.monster, event.damage, effect);
    }
    case "hit":
      return wound(party, event.hero, event.damage, "slash");
    case "guarded":
      return { on: event.hero, text: "", colour: "sky", effect: "shield", sound: "equip" };
    case "gathered":
      return { on: first, text: event.health === null ? "Broken!" : `+${event.health}`, colour: "lime" };
    case "broken":
      return { on: event.by, text: "Broken!", colour: "gold", sound: "miss", hurts: true };
    case "affected":
      return affect(party, event);
    default:
      return null;
  }
}
