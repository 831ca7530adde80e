import type { TablesEvent } from "../events.ts";
import { heroAt, type Party, skillAt } from "../party.ts";
import { eventHere } from "../road.ts";
import type { Beat } from "./field.ts";
import { COMBOS, figureName, givesText } from "./words.ts";

/** The log's line for an event that is about to be applied, if it has one. */
export function narrateTables(party: Party, event: TablesEvent): string | null {
  switch (event.type) {
    case "acted":
      return event.name === "Attack" ? null : `${figureName(party, event.by)}: ${event.name}.`;
    case "broken":
      return `${figureName(party, event.by)}'s ${event.name} is broken.`;
    case "affected":
      return narrateEffect(party, event);
    case "learned":
      return `${heroAt(party, event.hero).name} learns ${skillAt(party, event.skill).name}.`;
    case "answered": {
      const option = eventHere(party)?.options[event.option];
      return option ? `${option.name}. ${givesText(option.gives)}` : null;
    }
    default:
      return null;
  }
}

function narrateEffect(party: Party, beat: Extract<Beat, { type: "affected" }>): string | null {
  const { effect, amount, combos, after } = beat;
  const [by, on] = [figureName(party, beat.by), figureName(party, beat.on)];
  const cries = combos.map(({ combo }) => `${COMBOS[combo].name}! `).join("");
  const falls = after.health > 0 ? "" : ` ${on} ${beat.on < party.heroes.length ? "faints" : "falls"}.`;
  switch (effect) {
    case "strike":
    case "blast":
      return amount === null ? `${on} dodges ${by}.` : `${cries}${by} hits ${on} for ${amount}.${falls}`;
    case "hurt":
      return `Thorns hurt ${on} for ${amount}.${falls}`;
    case "fester":
      return `Poison hurts ${on} for ${amount}.${falls}`;
    case "heal":
      return `${on} regains ${amount} health.`;
    case "shield":
      return `${on} has a shield of ${after.marks.shield}.`;
    case "cover":
      return `${by} covers ${on}.`;
    case "poison":
      return `${on} is poisoned: ${after.marks.poison} a round.`;
    case "rage":
      return `${on} rages: ${after.marks.rage}% more damage.`;
    case "sap":
      return `${on} loses ${amount} mana.`;
    case "steal":
      return `${by} snatches ${amount} rubles from each hero.`;
    case "vanish":
      return `${by} is gone.`;
    default:
      return null;
  }
}
