// What stands on an island: a camp, trees and rocks, and creatures.
import { groupBy } from "../../core/group-by.ts";
import type { Random } from "../../core/random.ts";
import type { SceneDeclaration } from "../files/scene-file.ts";
import type { Point } from "../shapes.ts";
import { BLOCK, boxOf, COLUMNS, isWalkable, type Land } from "./land.ts";
import { type Ground, TILE } from "./sheet.ts";

/** The sizes of the shipped pictures, and the width of the solid foot of each. */
const PROPS = {
  oak: { w: 48, h: 58, foot: 12 },
  pine: { w: 34, h: 58, foot: 8 },
  palm: { w: 48, h: 58, foot: 8 },
  bush: { w: 24, h: 20, foot: 16 },
  rock: { w: 22, h: 18, foot: 16 },
};
type Prop = keyof typeof PROPS;

const GROWTH: Partial<Record<Ground, { chance: number; props: Prop[] }>> = {
  beach: { chance: 0.1, props: ["palm", "palm", "palm", "rock"] },
  grass: { chance: 0.04, props: ["oak", "bush", "bush", "rock"] },
  woods: { chance: 0.4, props: ["oak", "oak", "pine", "pine", "pine", "bush"] },
};

const CREATURES: { name: string; w: number; h: number; ground: Ground; count: number; animation?: string }[] =
  [
    { name: "crab", w: 14, h: 11, ground: "beach", count: 6 },
    { name: "gull", w: 18, h: 16, ground: "beach", count: 4 },
    { name: "duck", w: 16, h: 14, ground: "shallows", count: 5 },
    { name: "rabbit", w: 16, h: 17, ground: "grass", count: 5 },
    { name: "deer", w: 32, h: 32, ground: "grass", count: 3, animation: "Graze" },
    { name: "frog", w: 12, h: 14, ground: "woods", count: 3 },
  ];
const SWARMS = 6;

/** Where a thing in this cell touches the ground. */
function footIn(cell: number): Point {
  const { x, y } = boxOf(cell);
  return { x: x + TILE / 2, y: y + TILE - 4 };
}

/** A solid thing has free land in all eight cells around it, so it never cuts a way off. */
export function inhabit({ grounds, mainland, landing }: Land, random: Random): SceneDeclaration[] {
  const taken = new Set<number>();
  const hasRoom = (cell: number): boolean =>
    !taken.has(cell) && BLOCK.every((step) => isWalkable(grounds[cell + step]));
  function take(cell: number): void {
    for (const step of BLOCK) taken.add(cell + step);
  }
  /** Trees are tall, so a clearing reaches further south. */
  function clear(cell: number): void {
    for (const step of [...BLOCK, 3 * COLUMNS - 1, 3 * COLUMNS + 1]) take(cell + step);
  }
  const lines: SceneDeclaration[] = [];

  take(landing);
  const camp = mainland.find((cell) => hasRoom(cell) && hasRoom(cell + COLUMNS));
  if (camp !== undefined) lines.push(...campfire(footIn(camp)));
  for (const cell of [landing, camp ?? landing]) clear(cell);

  const cellsOf = groupBy(grounds.keys(), (cell) => grounds[cell]);
  const some = (ground: Ground, count: number): number[] => {
    const cells = (cellsOf.get(ground) ?? []).filter(
      (cell) =>
        !taken.has(cell) && [-COLUMNS, -1, 1, COLUMNS].every((step) => grounds[cell + step] === ground),
    );
    return random.sample(cells, Math.min(count, cells.length));
  };
  for (const { name, w, h, ground, count, animation } of CREATURES) {
    for (const [i, cell] of some(ground, count).entries()) {
      const { x, y } = footIn(cell);
      take(cell);
      lines.push({ kind: "animatedSprite", name, x: x - w / 2, y: y - h, layer: 1 });
      if (animation)
        lines.push({ kind: "animation", sprite: i === 0 ? name : `${name}-${i + 1}`, animation });
    }
  }
  for (const cell of some("woods", SWARMS))
    lines.push({ kind: "particles", name: "fireflies", ...footIn(cell) });

  // In a random order, or the woods would stand in rows.
  const land = [...grounds.keys()].filter((cell) => isWalkable(grounds[cell]));
  for (const cell of random.sample(land, land.length)) {
    const growth = GROWTH[grounds[cell] as Ground];
    if (!growth || !random.chance(growth.chance) || !hasRoom(cell)) continue;
    take(cell);
    const name = random.pick(growth.props);
    const [{ w, h, foot }, { x, y }] = [PROPS[name], footIn(cell)];
    lines.push(
      { kind: "sprite", name, x: x - w / 2, y: y - h + 2, layer: 1 },
      { kind: "solid", id: name, shape: "ellipse", x: x - foot / 2, y: y - 7, w: foot, h: 7 },
    );
  }
  return lines;
}

function campfire({ x, y }: Point): SceneDeclaration[] {
  return [
    { kind: "animatedSprite", name: "bonfire", x: x - 15, y: y - 28, layer: 1 },
    { kind: "solid", id: "fire", shape: "ellipse", x: x - 11, y: y - 9, w: 22, h: 11 },
    { kind: "particles", name: "campfire", x, y: y - 12 },
    { kind: "pointLight", id: "fire", r: 255, g: 190, b: 110, x, y: y - 4, range: 130 },
    { kind: "lightFlicker", light: "fire", percent: 12 },
    { kind: "soundSource", sound: "crackle", volume: 70, x, y, range: 150 },
  ];
}
