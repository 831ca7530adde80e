// A scene's `config.txt`. docs/reference/scenes.md says what each line means.
import type { Box, Shape } from "../shapes.ts";
import { choice, flag, layer, level, name, number, whole, words } from "./fields.ts";
import { Language } from "./language.ts";
import { textOf } from "./lines.ts";
import { type TileFrame, tileFrames } from "./tile-frames.ts";
import { type TileRun, tileRuns } from "./tile-runs.ts";

export const LARGEST_SCENE = 131_072;
const MOST_PARALLAX = 1000;

type Placed = { name: string; x: number; y: number; layer: number };
type Rgb = { r: number; g: number; b: number };
type Parallax = { across: number; down: number };
type Light = Rgb & { id: string; x: number; y: number; range: number };

/** What one line of a scene's `config.txt` says. */
export type SceneDeclaration =
  | { kind: "width"; width: number }
  | { kind: "height"; height: number }
  | { kind: "plain"; plain: boolean }
  | { kind: "shadeOpacity" | "leastShade" | "mostShade"; opacity: number }
  | ({ kind: "shadeColour" } & Rgb)
  | { kind: "shadePace"; steps: number }
  | { kind: "title"; text: string }
  | { kind: "view"; pixels: number }
  | { kind: "depthSort"; layer: number }
  | ({ kind: "backgroundColour" } & Rgb)
  | { kind: "parallaxOrigin"; x: number; y: number }
  | ({ kind: "sprite"; w?: number; h?: number } & Placed)
  | ({ kind: "animatedSprite" } & Placed)
  | { kind: "particles"; name: string; x?: number; y?: number }
  | { kind: "backgroundSound"; sound: string; volume: number }
  | { kind: "soundSource"; sound: string; volume: number; x: number; y: number; range: number }
  | ({ kind: "solid"; id?: string } & Shape)
  | ({ kind: "soundZone"; sound: string; mode: "p" | "l"; volume: number } & Shape)
  | ({ kind: "entrance"; scene: string; toX?: number; toY?: number } & Shape)
  | ({ kind: "door"; game: string } & Shape)
  | ({ kind: "notice"; page: "leaderboards" | "islands" } & Shape)
  | ({ kind: "mark"; name: string } & Shape)
  | { kind: "noShadow"; id: string }
  | ({ kind: "pointLight" | "directionalLight" | "globalLight" } & Light)
  | { kind: "lightCone"; light: string; direction: number; cone: number }
  | { kind: "lightFlicker"; light: string; percent: number }
  | { kind: "lightCarrier"; light: string; sprite: string }
  | { kind: "role"; sprite: string; role: string }
  | { kind: "player" | "shadow"; sprite: string }
  | { kind: "look"; name: string }
  | { kind: "animation"; sprite: string; animation: string }
  | ({ kind: "spriteBound"; sprite: string } & Box)
  | { kind: "spriteTitle" | "dialog"; sprite: string; text: string }
  | ({ kind: "spriteParallax"; sprite: string } & Parallax)
  | { kind: "stat"; sprite: string; stat: string; value: number }
  | { kind: "tileSet"; name: string; first: number; tileW: number; tileH: number }
  | {
      kind: "tileLayer";
      id: string;
      x: number;
      y: number;
      cellW: number;
      cellH: number;
      layer: number;
      opacity?: number;
    }
  | { kind: "tileRow"; id: string; column: number; row: number; tiles: TileRun[] }
  | ({ kind: "tileParallax"; id: string } & Parallax)
  | { kind: "tileAnimation"; tile: number; frames: TileFrame[] };

export type Declared<Kind extends SceneDeclaration["kind"]> = SceneDeclaration & { kind: Kind };

const anywhere = number();
const side = whole(1, 8192);

export const sceneLanguage = new Language<SceneDeclaration>(
  {
    width: ["W:width"],
    height: ["H:height"],
    plain: ["defaultlight:plain"],
    shadeOpacity: ["shadeopacity:opacity"],
    shadeColour: ["shadecolor:r,g,b"],
    shadePace: ["shadepertime:steps"],
    leastShade: ["shademin:opacity"],
    mostShade: ["shademax:opacity"],
    title: ["title:text"],
    view: ["view:pixels"],
    depthSort: ["depthsort:layer"],
    backgroundColour: ["backgroundcolor:r,g,b"],
    parallaxOrigin: ["parallaxorigin:x,y"],
    sprite: ["SP:name/x/y/layer", "SP:name/x/y/w/h/layer"],
    animatedSprite: ["AS:name/x/y/layer"],
    particles: ["PS:name", "PS:name/x/y"],
    backgroundSound: ["BS:sound/volume"],
    soundSource: ["SS:sound/volume/x/y/range"],
    solid: ["CBC?:x/y/w/h", "CBC?:id#x/y/w/h"],
    soundZone: ["CBS?:sound/mode/volume#x/y/w/h"],
    entrance: ["CBE?:scene#x/y/w/h", "CBE?:scene/toX/toY#x/y/w/h"],
    door: ["CBG?:game#x/y/w/h"],
    notice: ["CBN?:page#x/y/w/h"],
    mark: ["CBM?:name#x/y/w/h"],
    noShadow: ["NS:id"],
    pointLight: ["LP:id/r/g/b/x/y/range"],
    directionalLight: ["LD:id/r/g/b/x/y/range"],
    globalLight: ["LG:id/r/g/b/x/y/range"],
    lightCone: ["LC:light/direction/cone"],
    lightFlicker: ["LF:light/percent"],
    lightCarrier: ["LA:light:sprite"],
    role: ["RL:sprite:role"],
    player: ["PL:sprite"],
    look: ["LK:name"],
    shadow: ["SH:sprite"],
    animation: ["AN:sprite:animation"],
    spriteBound: ["SB:sprite#x/y/w/h"],
    spriteTitle: ["NM:sprite#text"],
    dialog: ["DL:sprite#text"],
    spriteParallax: ["PX:sprite/across/down"],
    stat: ["ST:sprite/stat/value"],
    tileSet: ["TS:name/first/tileW/tileH"],
    tileLayer: ["TL:id/x/y/cellW/cellH/layer", "TL:id/x/y/cellW/cellH/layer/opacity"],
    tileRow: ["TR:id/column/row#tiles"],
    tileParallax: ["TP:id/across/down"],
    tileAnimation: ["TA:tile#frames"],
  },
  {
    ...Object.fromEntries(
      "name id sound scene game light sprite role animation stat".split(" ").map((key) => [key, name]),
    ),
    ...Object.fromEntries(
      "x y w h toX toY range steps direction value".split(" ").map((key) => [key, anywhere]),
    ),
    ...Object.fromEntries("r g b opacity".split(" ").map((key) => [key, level(255)])),
    ...Object.fromEntries("tileW tileH cellW cellH".split(" ").map((key) => [key, side])),
    width: number(1, LARGEST_SCENE),
    height: number(1, LARGEST_SCENE),
    pixels: number(32, 8192),
    plain: flag,
    text: words(500),
    layer,
    volume: level(100),
    percent: level(100),
    cone: level(360),
    mode: choice("p", "l"),
    page: choice("leaderboards", "islands"),
    first: whole(1, 99_999_999),
    tile: whole(1, 99_999_999),
    frames: tileFrames,
    across: number(-MOST_PARALLAX, MOST_PARALLAX),
    down: number(-MOST_PARALLAX, MOST_PARALLAX),
    column: whole(0, LARGEST_SCENE),
    row: whole(0, LARGEST_SCENE),
    tiles: tileRuns,
  },
);

/** A new file. Other readers of this format expect six settings first, and then the marker. */
export function newSceneText(
  width: number,
  height: number,
  declarations: readonly SceneDeclaration[] = [],
): string {
  const settings: SceneDeclaration[] = [
    { kind: "width", width },
    { kind: "height", height },
    { kind: "plain", plain: true },
    { kind: "shadeOpacity", opacity: 0 },
    { kind: "shadeColour", r: 0, g: 0, b: 0 },
    { kind: "shadePace", steps: 0 },
  ];
  const isSetting = ({ kind }: SceneDeclaration): boolean =>
    settings.some((setting) => setting.kind === kind);
  const given = declarations.filter(isSetting);
  return textOf([
    ...settings.map((setting) =>
      sceneLanguage.line(given.findLast(({ kind }) => kind === setting.kind) ?? setting),
    ),
    { text: "//NO COMMENTS ABOVE THIS LINE//", end: "\n", declaration: null },
    ...declarations.filter((each) => !isSetting(each)).map((each) => sceneLanguage.line(each)),
  ]);
}
