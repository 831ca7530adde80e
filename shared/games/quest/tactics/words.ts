// Moves, stops and outcomes in words, for the page and the console alike.
import type { Aim, Effect, Gives } from "../pack/tables.ts";
import { type Figure, heroAt, type Marks, monsterAt, type Party } from "../party.ts";
import { isBand, type Stop } from "../road.ts";
import { monsterName, percent } from "../words.ts";
import { ARC_SHARE, COMBO_BONUS } from "./clash.ts";
import type { Combo } from "./field.ts";
import type { Order } from "./orders.ts";

export const SIDE_NAMES = ["Sun", "Moon"] as const;

const MORE = `a sure hit for ${percent(COMBO_BONUS)} more`;

export const COMBOS: Record<Combo, { name: string; text: string }> = {
  shatter: { name: "Shatter", text: `Ice, then a weapon: ${MORE}, which breaks a slow move.` },
  melt: { name: "Melt", text: `Fire, then a weapon: ${MORE}, through defence and shields.` },
  arc: {
    name: "Arc",
    text: `Lightning, then a weapon: ${MORE}, and ${percent(ARC_SHARE)} leaps to each other foe.`,
  },
  opening: { name: "Opening", text: "An exposed foe takes more from everybody." },
  spur: { name: "Spur", text: "A rallied fighter deals more." },
  cover: { name: "Cover", text: "One takes, softened, what was aimed at another." },
};

const EFFECTS: Record<Effect | "guard", (amount: number) => string> = {
  strike: (n) => `${n} weapon damage`,
  blast: (n) => `${n} magic damage`,
  drain: (n) => `heals its maker by ${n}% of that`,
  poison: (n) => `poisons for ${n} a round`,
  sap: (n) => `saps ${n} mana`,
  steal: (n) => `steals ${n} rubles from each hero`,
  ice: () => "primes Shatter",
  fire: () => "primes Melt",
  lightning: () => "primes Arc",
  expose: (n) => `the target takes ${n}% more this round`,
  weaken: (n) => `the target deals ${n}% less this round`,
  stun: () => "breaks a slow move",
  heal: (n) => `heals ${n} and cures poison`,
  shield: (n) => `a shield of ${n} this round`,
  cover: (n) => `takes a friend's blows, ${n}% softer`,
  thorns: (n) => `each weapon's blow is repaid with ${n}`,
  rally: (n) => `${n}% more damage this round`,
  rage: (n) => `${n}% more damage from now on`,
  guard: (n) => `stops ${n}% of damage, and regains more mana`,
  slow: () => "slow, so it can be broken",
  pierce: () => "goes through a guard",
  vanish: () => "leaves the battle",
};

const AIMS: Partial<Record<Aim, string>> = { foes: "all foes: ", friends: "all friends: " };

/** Such as "All foes: 12 magic damage, primes Melt". The amounts are in points, as an order has them. */
export function moveText({ aim, effects }: Pick<Order, "aim" | "effects">): string {
  const parts = (Object.keys(EFFECTS) as (keyof Marks)[]).flatMap((effect) => {
    const amount = effects[effect];
    return amount === undefined ? [] : [EFFECTS[effect](amount)];
  });
  const text = (AIMS[aim] ?? "") + parts.join(", ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The marks that outlast a round. */
export function marksText({ poison, rage, steal, ice, fire, lightning }: Marks = {}): string[] {
  return [
    poison && `poison ${poison}`,
    rage && `rage ${rage}%`,
    steal && `holds ${steal} rubles of each hero`,
    ice && "primed for Shatter",
    fire && "primed for Melt",
    lightning && "primed for Arc",
  ].filter((text) => typeof text === "string");
}

export function figureName(party: Party, figure: Figure): string {
  const monster = figure - party.heroes.length;
  return monster < 0 ? heroAt(party, figure).name : monsterName(party, monsterAt(party, monster));
}

const GIFTS: Record<Exclude<keyof Gives, "battle">, string> = {
  rubles: " rubles",
  experience: " experience",
  health: "% health",
  vigour: " greatest health",
  mana: " greatest mana",
  strength: "% strength",
  dexterity: "% dexterity",
  agility: "% agility",
};

export function givesText(gives: Gives): string {
  const parts = Object.entries(GIFTS).flatMap(([outcome, unit]) => {
    const amount = gives[outcome as keyof Gives];
    return amount ? [`${amount < 0 ? "−" : "+"}${Math.abs(amount)}${unit}`] : [];
  });
  const each = parts.length > 0 ? [`Each hero: ${parts.join(", ")}.`] : [];
  return [...each, ...(gives.battle ? ["A battle follows."] : [])].join(" ") || "Nothing happens.";
}

export function stopName(party: Party, stop: Stop): string {
  if (stop.kind === "market") return "Market";
  if (!isBand(stop)) return party.tables?.events[stop.event]?.name ?? "";
  if (stop.kind === "guardian") return party.tables?.breeds[stop.breeds[0] ?? 0]?.name ?? "";
  return stop.kind === "elite" ? "Hard battle" : "Battle";
}

export function stopText(party: Party, stop: Stop): string {
  if (stop.kind === "market") return "Buy and sell.";
  if (!isBand(stop))
    return stop.kind === "camp"
      ? "Rest, or train."
      : "Something to decide, and no battle unless you choose one.";
  const names = stop.breeds.map((breed) => party.tables?.breeds[breed]?.name).join(", ");
  return `${names}, level ${stop.level}. ${stop.rubles} rubles and ${stop.experience} experience each.`;
}
