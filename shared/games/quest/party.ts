// The game as every player sees it. Only what lies under the fog is not in here.
// In the arena, `arena.ts` takes the other side's secrets out.
import type { GameTime, Seat } from "../../index.ts";
import type { Choice } from "./actions.ts";
import type { HeroClass } from "./classes.ts";
import type { Numbers } from "./pack/numbers.ts";
import type { Element, Good, GoodOf, Stat } from "./pack/pack.ts";
import type { Breed, Effect, Skill, Tables } from "./pack/tables.ts";
import type { Band, Road } from "./road.ts";
import { groundAt, isSame, MARKET, type Square } from "./squares.ts";

export const MOST_HEROES = 3;
export const MOST_DEFEATS = 3;

/** In the arena, 0 or 1. Otherwise the heroes are side 0 and the monsters side 1. */
export type Side = 0 | 1;

/** A fighter's place in `figuresOf`: the heroes, and then the monsters. */
export type Figure = number;

/** What has been done to a fighter, by the effect's name. Most marks last only to the end of the round. */
export type Marks = Partial<Record<Effect | "guard", number>>;
export type Weakened = Partial<Record<Element, { reduction: number; rounds: number }>>;

/** What grows with a level. */
export interface Growth extends Record<Stat, number> {
  level: number;
  maxHealth: number;
  maxMana: number;
}

export interface Hero extends Growth {
  name: string;
  class: HeroClass;
  seat: Seat;
  experience: number;
  health: number;
  mana: number;
  rubles: number;
  /** Places in the party's `goods`: all that the hero holds, spells too, and those of them that are in use. */
  owned: number[];
  equipped: number[];
  /** Places in the tables' `skills`. */
  skills?: number[];
  marks?: Marks;
  weakened?: Weakened;
  side?: Side;
  /** What the arena's other side has seen the hero wear or use. */
  seen?: { owned: number[]; skills: number[] };
}

export const KINDS = ["dragon", "exoskeleton", "spirit"] as const;
export type Kind = (typeof KINDS)[number] | "boss";

export interface Monster {
  kind: Kind;
  level: number;
  health: number;
  maxHealth: number;
  damage: number;
  defence: number;
  dodge: number;
  weakened: Weakened;
  /** Its place in the tables' `breeds`. */
  breed?: number;
  marks?: Marks;
}

/** What a monster will do this round: one of its breed's `moves`, and at whom unless at a whole side. */
export interface Intent {
  move: number;
  on: Figure;
}

/** What the boss will do at the end of this round. */
export type Omen = { move: "crush"; hero: number } | { move: "sweep" } | { move: "gather" };

export interface Battle {
  monsters: Monster[];
  /** How many rounds of this battle have begun. */
  rounds: number;
  /** For each hero. */
  choices: (Choice | null)[];
  due: GameTime | null;
  /** The timer has run out, and bots choose for those who have not. */
  isLate: boolean;
  omen: Omen | null;
  /** For each monster, in a game with tables. */
  intents?: (Intent | null)[];
  /** On the road: who they are, and the prize. */
  band?: Band;
  /** The target that each seat proposes to its side, this round. */
  suggestions?: { seat: Seat; on: Figure }[];
  /** The heroes who have chosen, in the arena, where the other side's `choices` show as `null`. */
  decided?: number[];
}

export type SiteKind = "gate" | "lair" | "chest" | "shepherd" | "healer" | "elder";

export interface Site extends Square {
  kind: SiteKind;
  visited: boolean;
}

export interface Land {
  /** Which of the campaign's regions it is, from 0. */
  region: number;
  rows: string[];
  sites: Site[];
}

export interface Arena {
  /** On each side. */
  heroes: number;
  /** All who began the match, whether or not they are still here. */
  entrants: { seat: Seat; side: Side }[];
  /** Seats that have finished at the market. */
  ready: Seat[];
  /** When bots take over the muster or the shopping, and whether they have. */
  due: GameTime | null;
  isLate: boolean;
}

export interface Party {
  mode: "campaign" | "classic" | "arena";
  numbers: Numbers;
  goods: Good[];
  /** With these, battles have intents, skills and combinations. Classic and the roaming campaign have none. */
  tables?: Tables;
  road?: Road;
  arena?: Arena;
  roundSeconds: number | null;
  stage: "muster" | "travel" | "battle" | "over";
  seats: { seat: Seat; bot: boolean; away: boolean; side?: Side }[];
  /** Who moves the party. */
  guide: Seat;
  heroes: Hero[];
  /** Fog shows as `?`. */
  land: Land;
  at: Square;
  cameFrom: Square;
  /** Seats that have asked the guide to wait at the market. */
  browsing: Seat[];
  battle: Battle | null;
  /** Counts the rounds of all battles, so that a late choice cannot land in another. */
  round: number;
  tally: { steps: number; victories: number; defeats: number; monsters: number };
  /** The latest lines of the story, and how many there have been. */
  log: string[];
  logged: number;
  /** An arena match is `won`, by its `winner`, or `drawn`. */
  end: { result: "won" | "lost" | "quit" | "drawn"; score: number; winner?: Side } | null;
}

export function isStanding(fighter: { health: number }): boolean {
  return fighter.health > 0;
}

/** The places in the list of those who still stand. */
export function standing(fighters: readonly { health: number }[]): number[] {
  return fighters.flatMap((fighter, i) => (isStanding(fighter) ? [i] : []));
}

export function heroAt(party: Party, index: number): Hero {
  return party.heroes[index] as Hero;
}

export function monsterAt(party: Party, index: number): Monster {
  return party.battle?.monsters[index] as Monster;
}

export function figuresOf({ heroes, battle }: Party): (Hero | Monster)[] {
  return [...heroes, ...(battle?.monsters ?? [])];
}

export function sideOf({ heroes }: Party, figure: Figure): Side {
  return figure < heroes.length ? (heroes[figure]?.side ?? 0) : 1;
}

/** `null` for a spectator. */
export function sideOfSeat(party: Party, seat: Seat | null): Side | null {
  const sitter = (party.arena?.entrants ?? party.seats).find((each) => each.seat === seat);
  return sitter ? (sitter.side ?? 0) : null;
}

export function breedOf(party: Party, monster: Monster): Breed | undefined {
  return party.tables?.breeds[monster.breed ?? -1];
}

export function skillAt(party: Party, skill: number): Skill {
  return party.tables?.skills[skill] as Skill;
}

export function goodAt(party: Party, item: number): Good {
  return party.goods[item] as Good;
}

export function itemsOf(party: Party, items: readonly number[], kind: Good["kind"]): number[] {
  return items.filter((item) => goodAt(party, item).kind === kind);
}

export function goodsOf<K extends Good["kind"]>(
  party: Party,
  items: readonly number[],
  kind: K,
): GoodOf<K>[] {
  return itemsOf(party, items, kind).map((item) => goodAt(party, item) as GoodOf<K>);
}

export function heroesOf(party: Party, seat: Seat | null): number[] {
  return party.heroes.flatMap((hero, i) => (hero.seat === seat ? [i] : []));
}

/** A bot's seat, or one whose player has left for good. */
export function isBotSeat(party: Party, seat: Seat): boolean {
  return party.seats.find((other) => other.seat === seat)?.bot ?? true;
}

export function isAway(party: Party, seat: Seat): boolean {
  return party.seats.some((other) => other.seat === seat && other.away);
}

export function isOnMarket(party: Party): boolean {
  return party.stage === "travel" && groundAt(party.land.rows, party.at) === MARKET;
}

export function isWayOut({ kind }: Site): boolean {
  return kind === "gate" || kind === "lair";
}

/** The party's health, from 0 to 1. */
export function fitness({ heroes }: Party): number {
  return heroes.reduce((sum, hero) => sum + hero.health / hero.maxHealth, 0) / heroes.length;
}

/** What is here and has not been visited. */
export function siteHere(party: Party): Site | undefined {
  return party.land.sites.find((site) => isSame(site, party.at) && !site.visited);
}

/** How many more heroes a side can make. */
export function placesLeft(party: Party, side: Side = 0): number {
  const made = party.heroes.filter((hero) => (hero.side ?? 0) === side).length;
  return (party.arena?.heroes ?? MOST_HEROES) - made;
}

/** Seats that are here and can still make their first hero. */
export function seatsWithoutHero(party: Party): Seat[] {
  return party.seats
    .filter(
      ({ seat, away, side }) => !away && heroesOf(party, seat).length === 0 && placesLeft(party, side) > 0,
    )
    .map(({ seat }) => seat);
}

/** Seats that would be left without a hero if the party set out now, though it has a place for them. */
export function absentWithoutHero(party: Party): Seat[] {
  if (party.arena) return [];
  const absent = party.seats.filter(({ seat, away }) => away && heroesOf(party, seat).length === 0);
  return absent.slice(0, MOST_HEROES - party.heroes.length).map(({ seat }) => seat);
}
