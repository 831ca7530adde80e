// The plain data of "parea/engine": scenes, and the content that they name.
import type {
  AssetList,
  Colour,
  Light,
  Needs,
  Point,
  Rgb,
  Scene,
  SceneDeclaration,
  SceneSprite,
} from "parea/engine";
import { given, made } from "./pins.ts";

export type Box = Point & { w: number; h: number };
export type Remark = { line: number; message: string };
export type TileRun = { tile: number; flips: string; count: number };
type Shape = Box & { shape: "rectangle" | "ellipse" };
type Channels = { r: number; g: number; b: number };
type Placed = Point & { name: string; layer: number };
type LightKind = "pointLight" | "directionalLight" | "globalLight";

made<Point, { x: number; y: number }>();
made<Rgb, readonly [number, number, number]>();

type ReleasedColour =
  | "ink"
  | "night"
  | "dusk"
  | "slate"
  | "mist"
  | "fog"
  | "white"
  | "pine"
  | "moss"
  | "grass"
  | "leaf"
  | "lime"
  | "bark"
  | "clay"
  | "tan"
  | "sand"
  | "cream"
  | "wine"
  | "red"
  | "orange"
  | "gold"
  | "navy"
  | "blue"
  | "sky"
  | "violet"
  | "pink";
made<Colour, ReleasedColour>();

type Declaration =
  | { kind: "width"; width: number }
  | { kind: "height"; height: number }
  | { kind: "plain"; plain: boolean }
  | { kind: "shadeOpacity" | "leastShade" | "mostShade"; opacity: number }
  | ({ kind: "shadeColour" } & Channels)
  | { kind: "shadePace"; steps: number }
  | { kind: "title"; text: string }
  | { kind: "view"; pixels: number }
  | { kind: "depthSort"; layer: number }
  | ({ kind: "sprite"; w?: number; h?: number } & Placed)
  | ({ kind: "animatedSprite" } & Placed)
  | { kind: "particles"; name: string; x?: number; y?: number }
  | { kind: "backgroundSound"; sound: string; volume: number }
  | ({ kind: "soundSource"; sound: string; volume: number; range: number } & Point)
  | ({ kind: "solid"; id?: string } & Shape)
  | ({ kind: "soundZone"; sound: string; mode: "p" | "l"; volume: number } & Shape)
  | ({ kind: "entrance"; scene: string; toX?: number; toY?: number } & Shape)
  | ({ kind: "door"; game: string } & Shape)
  | ({ kind: "notice"; page: "leaderboards" | "islands" } & Shape)
  | { kind: "noShadow"; id: string }
  | ({ kind: LightKind; id: string; range: number } & Point & Channels)
  | { kind: "lightCone"; light: string; direction: number; cone: number }
  | { kind: "lightFlicker"; light: string; percent: number }
  | { kind: "lightCarrier"; light: string; sprite: string }
  | { kind: "role"; sprite: string; role: string }
  | { kind: "player" | "shadow"; sprite: string }
  | { kind: "look"; name: string }
  | { kind: "animation"; sprite: string; animation: string }
  | ({ kind: "spriteBound"; sprite: string } & Box)
  | { kind: "spriteTitle" | "dialog"; sprite: string; text: string }
  | { kind: "stat"; sprite: string; stat: string; value: number }
  | { kind: "tileSet"; name: string; first: number; tileW: number; tileH: number }
  | ({ kind: "tileLayer"; id: string; cellW: number; cellH: number; layer: number; opacity?: number } & Point)
  | { kind: "tileRow"; id: string; column: number; row: number; tiles: TileRun[] };
/** Kinds of line that the release did not have. Only a scene that uses them gives one to a program. */
type Mark = { kind: "mark" };
type Scenery = {
  kind: "backgroundColour" | "parallaxOrigin" | "spriteParallax" | "tileParallax" | "tileAnimation";
};
made<Exclude<SceneDeclaration, Mark | Scenery>, Declaration>();

type Declared<Kind> = Extract<SceneDeclaration, { kind: Kind }>;
type Listed<Kind> = Declared<Kind> & { line: number };

interface ReleasedSprite extends Placed {
  line: number;
  id: string;
  isAnimated: boolean;
  w?: number;
  h?: number;
  role?: string;
  animation?: string;
  bound?: Box;
  castsShadow: boolean;
  title?: string;
  dialog: string[];
  stats: Map<string, number>;
}
made<SceneSprite, ReleasedSprite>();

interface ReleasedLight extends Point {
  line: number;
  id: string;
  kind: LightKind;
  colour: Rgb;
  range: number;
  direction: number;
  cone: number;
  flicker: number;
  carrier?: SceneSprite;
}
made<Light, ReleasedLight>();

interface ReleasedScene {
  width: number;
  height: number;
  title?: string;
  view: number;
  shade: { isOn: boolean; colour: Rgb; opacity: number; least: number; most: number; stepsASecond: number };
  depthSorted: Set<number>;
  sprites: SceneSprite[];
  player?: SceneSprite;
  looks: string[];
  particles: { line: number; id: string; name: string; at?: Point }[];
  bounds: Listed<"solid" | "soundZone" | "entrance" | "door" | "notice">[];
  shadowless: Set<string>;
  lights: Light[];
  backgroundSounds: Listed<"backgroundSound">[];
  soundSources: Listed<"soundSource">[];
  tileSets: Listed<"tileSet">[];
  tileLayers: (Listed<"tileLayer"> & { rows: Declared<"tileRow">[] })[];
  errors: Remark[];
  warnings: Remark[];
}
type UnmarkedScene = Omit<Scene, "bounds"> & { bounds: Exclude<Scene["bounds"][number], Mark>[] };
made<UnmarkedScene, ReleasedScene>();

export type Picture = { width: number; height: number; url: string };

export interface AssetKinds {
  maps: Picture;
  sprites: Picture;
  animatedSprites: { frames: (Picture | null)[]; animations: { name: string; frames: number[] }[] };
  sounds: string;
  roles: { kind: string }[];
  particles: { kind: string }[];
}
made<Needs, Partial<Record<keyof AssetKinds, readonly string[]>>>();
given<AssetList, { [Kind in keyof AssetKinds]: [name: string, asset: AssetKinds[Kind]][] }>();
given<AssetList, { warnings: string[]; errors: string[] }>();
