// A scene as its `config.txt` describes it.
import { MOST_LINES, type Remark } from "./files/lines.ts";
import type { Declared } from "./files/scene-file.ts";
import type { TileFrame } from "./files/tile-frames.ts";
import { keyOf } from "./names.ts";
import type { Box, Point } from "./shapes.ts";
import { WALKER } from "./walker.ts";

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];

/** What every thing in a scene has. */
interface Listed {
  /** The line that declares it, from 1. It is also the order of drawing within a layer. */
  line: number;
}

/** A sprite that is placed in a scene. */
export interface SceneSprite extends Listed, Point {
  /** Its name, or `name-2` and so on for later ones. */
  id: string;
  name: string;
  isAnimated: boolean;
  /** Without them it has its picture's size. A negative one mirrors it. */
  w?: number;
  h?: number;
  layer: number;
  role?: string;
  animation?: string;
  /** From its top left corner. Without one, the bound is the whole sprite. */
  bound?: Box;
  castsShadow: boolean;
  parallax?: Point;
  title?: string;
  dialog: string[];
  stats: Map<string, number>;
}

export interface SceneParticles extends Listed {
  id: string;
  name: string;
  /** Where its source is, if not where its file says. */
  at?: Point;
}

export type Bound = Listed & Declared<"solid" | "soundZone" | "entrance" | "door" | "notice" | "mark">;

/** A light of a scene. */
export interface Light extends Listed, Point {
  id: string;
  kind: "pointLight" | "directionalLight" | "globalLight";
  colour: Rgb;
  range: number;
  /** In degrees; 0 is to the right and 90 is down. */
  direction: number;
  cone: number;
  /** From 0 to 1. */
  flicker: number;
  /** The sprite that it moves with. */
  carrier?: SceneSprite;
}

export interface Shade {
  isOn: boolean;
  colour: Rgb;
  /** From 0 to 255: at the start, and the least and the most that day and night reach. */
  opacity: number;
  least: number;
  most: number;
  stepsASecond: number;
}

export interface TileLayer extends Listed, Declared<"tileLayer"> {
  rows: Declared<"tileRow">[];
  parallax?: Point;
}

/** All that a scene's `config.txt` declares. */
export interface Scene {
  width: number;
  height: number;
  title?: string;
  /** About how many of its pixels the shorter side of a screen shows. */
  view: number;
  /** What shows where nothing is drawn. */
  background?: Rgb;
  /** With the middle of the view here, things with parallax are at their own places. Without it, 0,0. */
  parallaxOrigin?: Point;
  shade: Shade;
  /** Layers in which a sprite that stands lower covers one that stands higher. */
  depthSorted: Set<number>;
  sprites: SceneSprite[];
  /** One of the sprites. It is drawn once for each player, and not in its own right. */
  player?: SceneSprite;
  /** Other animated sprites that a player can be. */
  looks: string[];
  particles: SceneParticles[];
  bounds: Bound[];
  /** The keys of the ids of solid bounds that cast no shadow. */
  shadowless: Set<string>;
  lights: Light[];
  backgroundSounds: (Listed & Declared<"backgroundSound">)[];
  soundSources: (Listed & Declared<"soundSource">)[];
  tileSets: (Listed & Declared<"tileSet">)[];
  tileLayers: TileLayer[];
  /** By the tile that is animated. */
  tileAnimations?: Map<number, TileFrame[]>;
  errors: Remark[];
  warnings: Remark[];
}

export function spriteById(scene: Scene, id: string, layer?: number): SceneSprite | undefined {
  const key = keyOf(id);
  return scene.sprites.find((sprite) => keyOf(sprite.id) === key && (layer ?? sprite.layer) === sprite.layer);
}

/** Day and night: the shade's opacity goes to its most, back to its least, and so on. */
export function shadeAt({ isOn, opacity, least, most, stepsASecond }: Shade, ms: number): number {
  if (!isOn) return 0;
  const span = most - least;
  if (stepsASecond === 0) return opacity;
  if (span <= 0) return least;
  const steps = Math.min(span, Math.max(0, opacity - least)) + (stepsASecond * ms) / 1000;
  return least + Math.abs(steps - 2 * span * Math.round(steps / (2 * span)));
}

/** The scene's player, or the shipped one in the middle of a scene that names none. */
export function playerOf(scene: Scene): SceneSprite {
  if (scene.player) return scene.player;
  const at = { x: scene.width / 2, y: scene.height / 2 };
  return spriteNamed(WALKER.name, { ...at, isAnimated: true, bound: WALKER.feet });
}

/** A sprite that no line declares. It is drawn over the others of its layer. */
export function spriteNamed(name: string, more: Partial<SceneSprite> = {}): SceneSprite {
  const plain = { isAnimated: false, x: 0, y: 0, layer: 1, line: MOST_LINES, castsShadow: false };
  return { id: name, name, ...plain, dialog: [], stats: new Map(), ...more };
}
