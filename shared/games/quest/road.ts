// A region of a campaign with tables: a row of legs, each a fork between stops.
import type { Random, Seat } from "../../index.ts";
import type { Happening, Tables } from "./pack/tables.ts";
import type { Land, Party } from "./party.ts";
import { LAST_REGION } from "./regions.ts";
import { BLOCKED, COMMON, MARKET } from "./squares.ts";

/** The monsters that wait at a stop, and what each hero gains by beating them. */
export interface Band {
  kind: "battle" | "elite" | "guardian";
  breeds: number[];
  level: number;
  rubles: number;
  experience: number;
}

export type Stop = Band | { kind: "market" } | { kind: "event" | "camp"; event: number };

export interface Road {
  legs: Stop[][];
  /** The stop that the party took in each leg so far. It stands at the last. */
  path: number[];
  /** The event at the party's stop waits for an answer. */
  isAsking: boolean;
  /** Counts the questions that have been put to the vote. */
  poll: number;
  votes: { seat: Seat; option: number }[];
}

const LEGS: Stop["kind"][][] = [
  ["market"],
  ["battle", "battle"],
  ["event", "elite", "event"],
  ["battle", "elite"],
  ["battle", "event", "camp"],
  ["market", "camp"],
  ["guardian"],
];

/** In the first region. Rubles grow by half of this with each further one. The fifth level comes in the last. */
const PRIZES = {
  battle: { rubles: 30, experience: 45 },
  elite: { rubles: 60, experience: 65 },
  guardian: { rubles: 60, experience: 100 },
};

export function isBand(stop: Stop): stop is Band {
  return "breeds" in stop;
}

export function stopHere({ legs, path }: Road): Stop {
  return legs[path.length - 1]?.[path.at(-1) ?? 0] as Stop;
}

/** The event that waits for the party's answer. */
export function eventHere({ road, tables }: Party): Happening | undefined {
  const stop = road?.isAsking ? stopHere(road) : undefined;
  return stop && "event" in stop ? tables?.events[stop.event] : undefined;
}

/** Where the party can go next. A guardian that has beaten it is still in the way. */
export function stopsAhead({ legs, path }: Road): Stop[] {
  return legs[Math.min(path.length, legs.length - 1)] as Stop[];
}

/** One monster is of this region, or is its guardian. The others have been met here or before. */
export function newBand(party: Party, region: number, kind: Band["kind"], random: Random): Band {
  const breeds = [...(party.tables as Tables).breeds.entries()];
  const known = breeds.filter(([, breed]) => !breed.isGuardian && breed.region <= region + 1);
  const local = breeds.filter(
    ([, breed]) => breed.region === region + 1 && breed.isGuardian === (kind === "guardian"),
  );
  const first = random.pick(local.length > 0 ? local : known);
  const others = random.shuffle(known.filter((each) => each !== first));
  const size = (party.heroes.length === 1 ? 2 : 3) - (kind === "guardian" ? 1 : 0);
  const { rubles, experience } = PRIZES[kind];
  return {
    kind,
    breeds: [first, ...others].slice(0, size).map(([breed]) => breed),
    level: 1 + 2 * region + (kind === "battle" ? 0 : 1),
    // After the last guardian there is nothing left to buy.
    rubles: kind === "guardian" && region === LAST_REGION ? 0 : rubles + (rubles * region) / 2,
    experience,
  };
}

/** The events are shuffled once for the whole campaign, so that none comes again while others are left. */
export function newLegs(party: Party, region: number, random: Random, shuffler: Random): Stop[][] {
  const events = [...(party.tables as Tables).events.entries()];
  const camps = events.filter(([, { isCamp }]) => isCamp);
  const deck = shuffler.shuffle(events.filter(([, { isCamp }]) => !isCamp));
  let drawn = region * LEGS.flat().filter((kind) => kind === "event").length;
  const stopOf = (kind: Stop["kind"]): Stop[] => {
    if (kind === "market") return [{ kind }];
    if (kind !== "event" && kind !== "camp") return [newBand(party, region, kind, random)];
    const found = kind === "camp" ? camps[region % camps.length] : deck[drawn++ % deck.length];
    return found ? [{ kind, event: found[0] }] : [];
  };
  return LEGS.map((kinds) => random.shuffle(kinds.flatMap(stopOf)));
}

/** The road as a map, for `move` and `visit`: a column a leg and a row a stop. What lies behind is blocked. */
export function landOf(region: number, { legs, path }: Pick<Road, "legs" | "path">): Land {
  const here = path.length - 1;
  const ground = (x: number, y: number): string => {
    const stop = legs[x]?.[y];
    if (x < here || (x > here && !stop)) return BLOCKED;
    return stop?.kind === "market" && (x > here || y === path[x]) ? MARKET : COMMON;
  };
  const height = Math.max(...legs.map((stops) => stops.length));
  return {
    region,
    rows: Array.from({ length: height }, (_, y) => legs.map((_stops, x) => ground(x, y)).join("")),
    sites: [{ x: legs.length - 1, y: 0, kind: region === LAST_REGION ? "lair" : "gate", visited: false }],
  };
}
