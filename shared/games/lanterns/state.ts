import {
  Arena,
  type Box,
  type Creature,
  creatureAt,
  distance,
  middleOf,
  type Player,
  type Point,
  type Random,
  type Seat,
} from "../../index.ts";
import { type LanternsChoice, type LanternsConfig, type Team, TEAMS } from "./config.ts";
import { FIREFLIES, TICK_RATE } from "./numbers.ts";

const MOST_SPIRITS = 8;

/** What everybody knows of a player. */
export interface Entrant {
  seat: Seat;
  team: Team | null;
  hearth: Box;
  points: number;
  hasLeft: boolean;
}

/** A player's figure. Its place is the middle of its feet, and its counts are ticks that are left. */
export interface Bearer extends Point {
  /** The last push, which a dash from standing follows. */
  facing: [x: number, y: number];
  carried: number;
  isShut: boolean;
  dashing: number;
  recharge: number;
  dazed: number;
  safe: number;
}

export interface Firefly extends Point {
  goal: Point;
  shy: number;
}

export interface Spirit extends Creature {
  resting: number;
}

export interface Night {
  arena: string;
  plan: string;
  minutes: number;
  ticksLeft: number;
  /** These two lists run side by side. */
  entrants: Entrant[];
  bearers: (Bearer & { stuffy: number })[];
  /** `null` for one that is being carried, or has yet to hatch. */
  fireflies: (Firefly | null)[];
  hatching: number;
  spirits: Spirit[];
}

/** Somebody who is not seen is not named, and their place is blurred. */
export type LanternsEvent =
  | ({ type: "dashed"; seat: Seat | null } & Point)
  | ({ type: "spilled"; seat: Seat | null; by: Seat | "spirit" | null; count: number | null } & Point)
  | ({ type: "banked"; seat: Seat; points: number } & Point);

export function areAllies(a: Entrant, b: Entrant): boolean {
  return a === b || (a.team !== null && a.team === b.team);
}

export function swarmsOf(arena: Arena): readonly Box[] {
  const marked = arena.marks("swarm");
  return marked.length > 0 ? marked : [{ x: 0, y: 0, w: arena.width, h: arena.height }];
}

export function pointIn({ x, y, w, h }: Box, random: Random): Point {
  return { x: Math.round(x + w * random.fraction()), y: Math.round(y + h * random.fraction()) };
}

export function nearest<Place extends Point>(places: readonly Place[], to: Point): Place | undefined {
  return places.reduce<Place | undefined>(
    (best, place) => (!best || distance(place, to) < distance(best, to) ? place : best),
    undefined,
  );
}

/** A larger swarm gets more. */
export function newFirefly(arena: Arena, random: Random): Firefly {
  const swarms = swarmsOf(arena);
  let lot = random.fraction() * swarms.reduce((sum, { w, h }) => sum + w * h, 0);
  const swarm = swarms.find(({ w, h }) => (lot -= w * h) <= 0) ?? (swarms[0] as Box);
  return { ...pointIn(swarm, random), goal: pointIn(swarm, random), shy: 0 };
}

/** Those who have no wish fill up the smaller team. */
function teamsOf(players: Player<LanternsChoice>[]): Team[] {
  const teams = players.map(({ choice }) => (choice.team === "any" ? null : choice.team));
  const sizeOf = (team: Team): number => teams.filter((each) => each === team).length;
  for (const [i, team] of teams.entries())
    teams[i] = team ?? (sizeOf(TEAMS[1]) < sizeOf(TEAMS[0]) ? TEAMS[1] : TEAMS[0]);
  return teams as Team[];
}

/** The players are spread evenly round the hearths, in a drawn order, with each team's side by side. */
export function nightfall(config: LanternsConfig, players: Player<LanternsChoice>[], random: Random): Night {
  const arena = Arena.of(config.plan);
  const hearths = arena.marks("hearth");
  if (hearths.length === 0) throw new Error('The arena has no mark "hearth".');
  const teams = config.mode === "teams" ? teamsOf(players) : [];
  const order = random
    .shuffle([...players.keys()])
    .sort((a, b) => Number(teams[a] === "blue") - Number(teams[b] === "blue"));
  const first = random.below(hearths.length);

  const entrants = players.map(({ seat }, i): Entrant => {
    const place = first + Math.floor((order.indexOf(i) * hearths.length) / players.length);
    const { x, y, w, h } = hearths[place % hearths.length] as Box;
    return { seat, team: teams[i] ?? null, hearth: { x, y, w, h }, points: 0, hasLeft: false };
  });
  const bearers = entrants.map(({ hearth }): Night["bearers"][number] => {
    const start = nearest(arena.marks("start").map(middleOf), middleOf(hearth)) ?? middleOf(hearth);
    const [x, y] = [Math.round(start.x), Math.round(start.y)];
    return {
      x,
      y,
      facing: [0, 1],
      carried: 0,
      isShut: false,
      dashing: 0,
      recharge: 0,
      dazed: 0,
      safe: 0,
      stuffy: 0,
    };
  });
  return {
    arena: config.arena,
    plan: config.plan,
    minutes: config.minutes,
    ticksLeft: config.minutes * 60 * TICK_RATE,
    entrants,
    bearers,
    fireflies: Array.from({ length: FIREFLIES.least + FIREFLIES.forEachPlayer * players.length }, () =>
      newFirefly(arena, random),
    ),
    hatching: 0,
    spirits: arena
      .marks("spirit")
      .slice(0, MOST_SPIRITS)
      .map((mark) => ({ ...creatureAt(middleOf(mark)), resting: 0 })),
  };
}
