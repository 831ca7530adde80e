// Where fighters' feet are on a battle's backdrop. The scene and the bars over it both use these.
import type { Party } from "../../../shared/games/quest/party.ts";
import type { Point } from "../../engine/index.ts";

const LINES = [[124], [104, 142], [90, 120, 150]];

function lineOf(count: number, index: number): number {
  return LINES[count - 1]?.[index] ?? 124;
}

export function heroPlace(party: Party, hero: number): Point {
  return { x: [118, 102, 118][hero] ?? 110, y: lineOf(party.heroes.length, hero) };
}

export function monsterPlace(party: Party, monster: number): Point & { height: number } {
  const monsters = party.battle?.monsters ?? [];
  if (monsters[monster]?.kind === "boss") return { x: 200, y: 138, height: 64 };
  return { x: [184, 214, 184][monster] ?? 200, y: lineOf(monsters.length, monster), height: 32 };
}
