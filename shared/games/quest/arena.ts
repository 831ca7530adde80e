// Party against party: the sides, their heroes, and what each may know of the other's.
import type { Seat, Viewer } from "../../index.ts";
import type { HeroClass } from "./classes.ts";
import type { SeatChoice } from "./config.ts";
import type { PartyEvent } from "./events.ts";
import { experienceFor, newHero, nextLevel } from "./formulas.ts";
import { type Hero, heroAt, type Party, type Side, sideOf, sideOfSeat } from "./party.ts";

export const SIDES = [0, 1] as const;
export const ARENA_LEVEL = 3;
export const ARENA_ROUND_SECONDS = 30;
/** Times a new hero's rubles. */
const PURSE = 3;
/** Times the level's health and mana: a hero must outlast a round of everybody's blows, and a sorcerer the battle. */
const STAMINA = 2;

/** Those who did not choose go to the smaller side. */
export function sidesOf(choices: readonly (SeatChoice | undefined)[]): Side[] {
  const sides = choices.map((choice) => ({ any: null, sun: 0, moon: 1 } as const)[choice?.side ?? "any"]);
  const count = (side: Side): number => sides.filter((each) => each === side).length;
  for (const i of sides.keys()) sides[i] ??= count(1) < count(0) ? 1 : 0;
  return sides as Side[];
}

export function arenaHero(party: Party, name: string, heroClass: HeroClass, seat: Seat, side: Side): Hero {
  const hero = newHero(party.numbers, name, heroClass, seat);
  while (hero.level < ARENA_LEVEL) Object.assign(hero, nextLevel(party.numbers, hero));
  return {
    ...hero,
    side,
    experience: experienceFor(party, ARENA_LEVEL),
    health: hero.maxHealth * STAMINA,
    maxHealth: hero.maxHealth * STAMINA,
    mana: hero.maxMana * STAMINA,
    maxMana: hero.maxMana * STAMINA,
    rubles: hero.rubles * PURSE,
  };
}

/** A rival shows as they were made, but for their wounds, what they wear in battle, and what they have used. */
function heroFor(party: Party, hero: Hero, side: Side | null): Hero {
  if (hero.side === side) return hero;
  const made = arenaHero(party, hero.name, hero.class, hero.seat, hero.side ?? 0);
  const { seen, health, mana, marks, weakened, equipped } = hero;
  if (!seen) return made;
  const [owned, skills] = [[...seen.owned], [...seen.skills]];
  return { ...made, rubles: 0, health, mana, marks, weakened, equipped, owned, skills, seen };
}

export function viewFor(party: Party, viewer: Viewer): Party {
  if (!party.arena) return party;
  const side = sideOfSeat(party, viewer);
  const { battle } = party;
  return {
    ...party,
    heroes: party.heroes.map((hero) => heroFor(party, hero, side)),
    battle: battle && {
      ...battle,
      choices: battle.choices.map((choice, hero) => (sideOf(party, hero) === side ? choice : null)),
      suggestions: battle.suggestions?.filter(({ seat }) => sideOfSeat(party, seat) === side),
    },
  };
}

const SHOPPING = ["bought", "sold", "equipped", "unequipped", "drank", "gave", "paid", "learned"] as const;

/** What in the arena only the hero's own side is told. */
export function isShopping(
  event: PartyEvent,
): event is Extract<PartyEvent, { type: (typeof SHOPPING)[number] }> {
  return SHOPPING.some((type) => type === event.type);
}

export function eventFor(party: Party, event: PartyEvent, viewer: Viewer): PartyEvent | null {
  if (!party.arena) return event;
  const side = sideOfSeat(party, viewer);
  if (isShopping(event)) return heroAt(party, event.hero).side === side ? event : null;
  if (event.type === "suggested") return sideOfSeat(party, event.seat) === side ? event : null;
  if (event.type === "unveiled")
    return { ...event, heroes: event.heroes.map((hero) => heroFor(party, hero, side)) };
  if (event.type !== "chose" || sideOf(party, event.hero) === side) return event;
  return { type: "decided", hero: event.hero, on: event.choice !== null };
}
