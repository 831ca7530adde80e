import { isShopping } from "./arena.ts";
import type { PartyEvent, TablesEvent } from "./events.ts";
import { goodAt, heroAt, monsterAt, type Party } from "./party.ts";
import { narrateTables } from "./tactics/narrate.ts";
import { SIDE_NAMES } from "./tactics/words.ts";
import {
  CLASS_NAMES,
  endsWithColossus,
  KIND_NAMES,
  monsterName,
  omenText,
  percent,
  REGION_NAMES,
  WEAKENS,
} from "./words.ts";

const ENDINGS = {
  won: "The Ash Colossus cools to stone. The mountain is quiet at last.",
  lost: "Beaten a third time, the party turns for home.",
  quit: "The party hangs up its boots.",
  drawn: "Neither side wins.",
};

/** The log's line for an event that is about to be applied, if it has one. */
export function narrate(party: Party, event: PartyEvent): string | null {
  const hero = (index: number): string => heroAt(party, index).name;
  const good = (item: number): string => goodAt(party, item).name;
  const monster = (index: number): string => `the ${KIND_NAMES[monsterAt(party, index).kind]}`;
  const Monster = (index: number): string => `T${monster(index).slice(1)}`;

  // Both sides read the same log.
  if (party.arena && isShopping(event)) return null;
  switch (event.type) {
    case "recruited":
      return `${event.hero.name} the ${CLASS_NAMES[event.hero.class]} joins the party.`;
    case "entered":
      if (party.arena) return "The market opens. Each side shops in secret.";
      return party.mode === "classic"
        ? "The party sets out."
        : `The party enters ${REGION_NAMES[event.land.region]}.`;
    case "visited":
      return event.words === undefined ? null : `The ${event.site.kind}: “${event.words}”`;
    case "rested":
      return "The party rests, and is whole again.";
    case "bought":
      return `${hero(event.hero)} buys ${good(event.item)} for ${event.rubles} rubles.`;
    case "sold":
      return `${hero(event.hero)} sells ${good(event.item)} for ${event.rubles} rubles.`;
    case "equipped":
      return `${hero(event.hero)} equips ${good(event.item)}.`;
    case "unequipped":
      return `${hero(event.hero)} puts ${good(event.item)} away.`;
    case "drank":
      return `${hero(event.hero)} drinks ${good(event.item)}: ${event.stat} ${percent(event.value)}.`;
    case "gave":
      return `${hero(event.hero)} gives ${good(event.item)} to ${hero(event.to)}.`;
    case "paid":
      return `${hero(event.hero)} gives ${event.rubles} rubles to ${hero(event.to)}.`;
    case "found":
      return `The chest holds ${event.rubles} rubles for each hero.`;
    case "ambushed":
      if (party.arena) return "The gates open!";
      return `Battle! ${event.monsters.map((each) => monsterName(party, each)).join(", ")}, level ${event.monsters[0]?.level}.`;
    case "round":
      return event.omen && omenText(party, event.omen);
    case "late":
      return "Time is up. Bots choose for those who have not.";
    case "struck": {
      const deed = `${hero(event.hero)} ${event.spell ? `casts ${good(event.spell.item)} on` : "attacks"} ${monster(event.monster)}`;
      if (event.damage === null) return `${deed}, but it dodges.`;
      return `${deed} for ${event.damage}.${event.damage >= monsterAt(party, event.monster).health ? " It falls." : ""}`;
    }
    case "weakened":
      return `${Monster(event.monster)} has ${percent(event.reduction)} less ${WEAKENS[event.element]} for ${event.rounds} rounds.`;
    case "guarded":
      return `${hero(event.hero)} guards.`;
    case "cornered":
      return `${hero(event.hero)} calls a retreat, but there is no way out.`;
    case "hit": {
      if (event.damage === null) return `${hero(event.hero)} dodges ${monster(event.monster)}.`;
      const faints = event.damage >= heroAt(party, event.hero).health ? ` ${hero(event.hero)} faints.` : "";
      return `${Monster(event.monster)} hits ${hero(event.hero)} for ${event.damage}.${faints}`;
    }
    case "gathered":
      return event.health === null
        ? "The spell scatters the embers."
        : `${Monster(event.monster)} mends ${event.health} health.`;
    case "fought":
      return { victory: "Victory!", defeat: "Defeat.", flight: "The party gets away." }[event.result];
    case "rewarded":
      return `${hero(event.hero)} gains ${event.experience} experience${event.rubles > 0 ? ` and ${event.rubles} rubles` : ""}.`;
    case "robbed":
      return `${hero(event.hero)} loses ${event.rubles} rubles.`;
    case "revived":
      return `${hero(event.hero)} gets up with ${event.health} health.`;
    case "grew":
      return `${hero(event.hero)} reaches level ${event.growth.level}!`;
    case "ended":
      if (event.end.result === "won" && !party.arena && !endsWithColossus(party))
        return "The last guardian falls. The mountain is quiet at last.";
      return event.end.winner === undefined
        ? ENDINGS[event.end.result]
        : `${SIDE_NAMES[event.end.winner]} wins.`;
    default:
      return narrateTables(party, event as TablesEvent);
  }
}
