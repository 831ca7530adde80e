import type { Random } from "../core/random.ts";
import type { Arena } from "./arena.ts";
import { distance, type Point } from "./shapes.ts";

/** Something that moves by itself. It is plain data, for a game's state. */
export interface Creature extends Point {
  /** `search` is on the way to where it last sensed something. */
  mood: "wander" | "chase" | "search";
  goal: Point | null;
}

/** Something that a creature can sense from this far, if it is in sight. */
export interface Lure extends Point {
  range: number;
}

export interface Nature {
  /** Pixels a tick. */
  speed: number;
  chasingSpeed: number;
  /** It wanders about this place, this far. */
  home: Lure;
}

const NEAR_ENOUGH = 6;

/** A creature that begins to wander from that place. */
export function creatureAt({ x, y }: Point): Creature {
  return { x: Math.round(x), y: Math.round(y), mood: "wander", goal: null };
}

/**
 * Moves a creature by one tick. It chases the nearest lure that it senses, searches where it lost one, and
 * otherwise wanders.
 */
export function roam(
  creature: Creature,
  arena: Arena,
  nature: Nature,
  lures: readonly Lure[],
  random: () => Random,
): void {
  const [lure] = lures
    .filter((each) => arena.sees(creature, each, each.range))
    .sort((a, b) => distance(a, creature) - distance(b, creature));
  if (lure) Object.assign(creature, { mood: "chase", goal: { x: lure.x, y: lure.y } });
  else if (creature.mood === "chase") creature.mood = "search";

  const goal = (creature.goal ??= somewhereNear(nature.home, arena, random()));
  if (!goal) return;
  const next = arena.walk(
    creature,
    arena.toward(creature, goal),
    creature.mood === "wander" ? nature.speed : nature.chasingSpeed,
  );
  const isStuck = distance(next, creature) === 0;
  Object.assign(creature, next);
  if (!lure && (isStuck || distance(creature, goal) < NEAR_ENOUGH))
    Object.assign(creature, { mood: "wander", goal: null });
}

/** `null` if the try has met a wall. */
function somewhereNear({ x, y, range }: Lure, arena: Arena, random: Random): Point | null {
  const place = {
    x: Math.round(x) + random.between(-range, range),
    y: Math.round(y) + random.between(-range, range),
  };
  return arena.isFree(place) ? place : null;
}
