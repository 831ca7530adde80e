import { armorShare, dodgeChance, experienceFor, statUnder, TOP_LEVEL, weaponDamage } from "./formulas.ts";
import {
  goodAt,
  type Hero,
  isStanding,
  type Monster,
  MOST_DEFEATS,
  type Party,
  type SiteKind,
} from "./party.ts";
import { isSame } from "./squares.ts";
import { describeBattle, describeRoad } from "./tactics/describe.ts";
import { heroDodge } from "./tactics/field.ts";
import { marksText, SIDE_NAMES } from "./tactics/words.ts";
import { CLASS_NAMES, intentOf, KIND_NAMES, omenText, percent, REGION_NAMES } from "./words.ts";

const GROUNDS: Record<string, string> = { c: ".", m: "M", n: "#", "?": "?" };
const SITES: Record<SiteKind, string> = {
  gate: "G",
  lair: "B",
  chest: "$",
  shepherd: "V",
  healer: "V",
  elder: "V",
};

export function mapText(party: Party): string {
  if (party.road) return describeRoad(party).join("\n");
  const { land, at, mode } = party;
  const rows = land.rows.map((row, y) =>
    Array.from(row, (ground, x) => {
      const site = land.sites.find((each) => isSame(each, { x, y }) && !each.visited);
      return isSame(at, { x, y }) ? "@" : site ? SITES[site.kind] : GROUNDS[ground];
    }).join(" "),
  );
  const more = mode === "campaign" ? ", ? fog, G gate, B boss, V villager, $ chest" : "";
  return [...rows, "", `Row ${at.y + 1}, column ${at.x + 1}. @ party, M market, # blocked${more}`].join("\n");
}

export function heroText(hero: Hero): string {
  const health = isStanding(hero) ? `health ${hero.health}/${hero.maxHealth}` : "fainted";
  return `${hero.name}, level ${hero.level} ${CLASS_NAMES[hero.class]}: ${health}, mana ${Math.floor(hero.mana)}/${hero.maxMana}, ${hero.rubles} rubles`;
}

export function heroStats(party: Party, hero: Hero): [name: string, value: string][] {
  const next = hero.level < TOP_LEVEL ? ` of ${experienceFor(party, hero.level + 1)}` : "";
  return [
    ["Experience", `${hero.experience}${next}`],
    ["Strength", percent(hero.strength)],
    ["Dexterity", percent(hero.dexterity)],
    ["Agility", percent(hero.agility)],
    ["Weapon damage", String(weaponDamage(party, hero.equipped))],
    ["Armor", percent(armorShare(party, hero.equipped))],
    ["Dodge", percent((party.tables ? heroDodge : dodgeChance)(party, hero))],
  ];
}

export function monsterStats(monster: Monster): string {
  return `damage ${Math.round(statUnder(monster, "ice"))}+, defence ${percent(statUnder(monster, "fire"))}, dodge ${percent(statUnder(monster, "lightning"))}`;
}

export function monsterText(monster: Monster): string {
  const name = `${KIND_NAMES[monster.kind]}, level ${monster.level}`;
  const weakenings = Object.entries(monster.weakened).map(
    ([element, { rounds }]) => `, ${element} for ${rounds} more`,
  );
  return isStanding(monster)
    ? `${name}: health ${monster.health}/${monster.maxHealth}, ${monsterStats(monster)}${weakenings.join("")}`
    : `${name}: fallen`;
}

export function describeParty(party: Party): string {
  const { battle, end } = party;
  const heroes = party.heroes.map((hero, i) => {
    const choice = battle?.choices[i];
    const worn = hero.equipped.map((item) => `, ${goodAt(party, item).name}`).join("");
    const side = hero.side === undefined ? "" : `${SIDE_NAMES[hero.side]}: `;
    const marks = marksText(hero.marks)
      .map((mark) => `, ${mark}`)
      .join("");
    return side + heroText(hero) + worn + marks + (choice ? `. ${intentOf(party, choice)}` : "");
  });
  if (party.stage === "muster") return ["The party gathers.", ...heroes].join("\n");
  if (party.arena && !battle) return [party.log.at(-1), ...heroes].join("\n");
  if (battle && party.tables)
    return [`Battle, round ${battle.rounds}.`, ...describeBattle(party), ...heroes].join("\n");
  if (end) return [`The quest is over: ${end.result}, with a score of ${end.score}.`, ...heroes].join("\n");
  if (battle) {
    const omen = battle.omen ? [omenText(party, battle.omen)] : [];
    return [
      `Battle, round ${battle.rounds}.`,
      ...battle.monsters.map(monsterText),
      ...omen,
      "",
      ...heroes,
    ].join("\n");
  }
  const campaign =
    party.mode === "campaign"
      ? [`${REGION_NAMES[party.land.region]}. Defeats: ${party.tally.defeats} of ${MOST_DEFEATS}.`]
      : [];
  return [mapText(party), ...campaign, ...heroes].join("\n");
}
