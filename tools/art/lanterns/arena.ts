// What the arenas share, and the config.txt of one.
import {
  type Declared,
  newSceneText,
  type SceneDeclaration,
} from "../../../shared/scenes/files/scene-file.ts";
import { middleOf, type Point, type Shape } from "../../../shared/scenes/shapes.ts";
import type { Pixmap } from "../pixmap.ts";
import { SCENERY } from "./scenery.ts";
import { boxes, rounds, SIDE } from "./symmetry.ts";

export type Scenery = keyof typeof SCENERY;

export interface Arena {
  title: string;
  map: Pixmap;
  /** Solid bounds by their id. */
  solids: Record<string, Shape[]>;
  /** The ids of those that can be seen over. */
  low: string[];
  swarms: Shape[];
  spirits: Shape[];
  /** Each is a low solid bound with a light in its middle. */
  lamps: Shape[];
  /** Sprites, and the bounds that they stand on. */
  standing: (readonly [Scenery, Shape])[];
  /** Sounds, and whatever else has no bearing on play. */
  ambience: SceneDeclaration[];
}

/** Square, as a turned copy of any other box would not be the same box. */
export const HEARTHS = boxes(76, 180, 28);
export const RIM = boxes(0, 231, SIDE, 18);
export const MIDDLE_SWARM = rounds(0, 0, 110);
const STARTS = boxes(70, 154, 10);

export const heard = (sound: string, volume: number): Declared<"backgroundSound"> => ({
  kind: "backgroundSound",
  sound,
  volume,
});

function player({ x, y }: Point): SceneDeclaration[] {
  return [
    { kind: "animatedSprite", name: "walker", x: x - 8, y: y - 21, layer: 1 },
    { kind: "player", sprite: "walker" },
    { kind: "spriteBound", sprite: "walker", x: 3, y: 18, w: 10, h: 6 },
    { kind: "shadow", sprite: "walker" },
    ...Array.from("bcdefgh", (letter) => ({ kind: "look" as const, name: `walker-${letter}` })),
  ];
}

function sprite([name, { x, y, w, h }]: Arena["standing"][number]): SceneDeclaration {
  const { width, height } = SCENERY[name];
  // The last row of a picture is its shadow's.
  return { kind: "sprite", name, x: x + (w - width) / 2, y: y + h + 1 - height, layer: 1 };
}

export function configOf(arena: Arena): string {
  const solids = { ...arena.solids, lamp: arena.lamps };
  const marks = { hearth: HEARTHS, start: STARTS, swarm: arena.swarms, spirit: arena.spirits };
  return newSceneText(SIDE, SIDE, [
    { kind: "plain", plain: false },
    { kind: "shadeOpacity", opacity: 226 },
    { kind: "shadeColour", r: 6, g: 9, b: 36 },
    { kind: "title", text: arena.title },
    { kind: "view", pixels: 230 },
    { kind: "depthSort", layer: 1 },
    ...STARTS.slice(0, 1).map(middleOf).flatMap(player),
    ...Object.entries(marks).flatMap(([name, areas]) =>
      areas.map((area) => ({ kind: "mark" as const, name, ...area })),
    ),
    ...Object.entries(solids).flatMap(([id, areas]) =>
      areas.map((area) => ({ kind: "solid" as const, id, ...area })),
    ),
    ...[...arena.low, "lamp"].map((id) => ({ kind: "noShadow" as const, id })),
    ...arena.lamps.map((lamp) => ({
      kind: "pointLight" as const,
      id: "lamp",
      r: 255,
      g: 200,
      b: 120,
      ...middleOf(lamp),
      range: 45,
    })),
    ...arena.standing.map(sprite),
    ...arena.ambience,
  ]);
}
