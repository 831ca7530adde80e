import type { Signal } from "@preact/signals";
import type { api, RoomProps, Session } from "parea/client";
import type { Actor, AssetList, Colour, FetchedScene, Framing, GestureListener, Light } from "parea/engine";
import type { LiveScene, Needs, Performer, Playback, Point, Scene, SceneContent } from "parea/engine";
import type { SceneDeclaration, SceneSetup, SceneSprite, StageSize, Stroke, Viewport } from "parea/engine";
import * as engine from "parea/engine";
import type * as Phaser from "phaser";
import type { ComponentChildren, JSX } from "preact";
import type { AssetKinds, Box, Picture, Remark, TileRun } from "./engine-data.ts";
import { given, made, type Own } from "./pins.ts";

type View = Own<"view">;
type Event = Own<"event">;

// Types that have no exported name, as a program reaches them.
type Assets = SceneContent["assets"];
type Figure = Actor["figure"];
type Bound = Scene["bounds"][number];
type BoundEvent = { type: "enter" | "leave"; bound: Bound };

made<StageSize, { width: number; height: number; ratio: number }>();
made<Framing, Point & { zoom: number; stage: StageSize }>();
made<SceneSetup, Needs & { scene: string; frame?: Box }>();
made<SceneContent, { name: string; scene: Scene; assets: Assets }>();
given<FetchedScene, SceneContent & { revision: string; faults: string[] }>();
made<Stroke, "left" | "right" | "both" | "point" | "tap" | "hold">();

interface ReleasedAssets {
  add: (list: Partial<AssetList>) => void;
  get: <Kind extends keyof AssetKinds>(kind: Kind, name: string) => AssetKinds[Kind] | undefined;
  pictures: Picture[];
  sounds: string[];
  boxOf: (sprite: Pick<SceneSprite, "name" | "isAnimated" | "x" | "y" | "w" | "h">) => Box;
  boundOf: (sprite: SceneSprite) => Box;
}
given<Assets, ReleasedAssets>();

interface ReleasedGestureListener {
  hover: (at: Point | null) => void;
  press: (at: Point | null, stroke?: Stroke) => void;
  stroke: (at: Point, stroke: Stroke) => void;
  canPan: () => boolean;
  pan: (dx: number, dy: number) => void;
  pinch: (factor: number, around: Point) => void;
  wheel: (direction: 1 | -1, around: Point) => void;
}
made<GestureListener, ReleasedGestureListener>();

interface ReleasedPerformer {
  before: (view: View, event: Event, seq: number) => number;
  after: (view: View, event: Event, seq: number) => number;
  jumped: (view: View) => void;
}
made<Performer<View, Event>, ReleasedPerformer>();

interface ReleasedPlayback {
  isPlaying: Signal<boolean>;
  view: View;
  watch: () => View;
  start: () => () => void;
  skip: () => void;
}
given<Playback<View, Event>, ReleasedPlayback>();

interface ReleasedViewport extends Framing {
  isWhole: boolean;
  visible: { left: number; top: number; right: number; bottom: number };
  resize: (stage: StageSize) => void;
  fit: () => void;
  zoomBy: (factor: number, around: Point) => void;
  step: (direction: 1 | -1, around?: Point) => void;
  pan: (dx: number, dy: number) => void;
  reveal: (at: Point, margin: number) => void;
  toArt: (at: Point) => Point;
}
given<Viewport, ReleasedViewport>();

interface Pose extends Point {
  facing: "left" | "right" | "up" | "down";
  isMoving: boolean;
  animation?: string;
  since?: number;
  playsOnce?: boolean;
  alpha?: number;
}
type Controller = { poseAt: (ms: number) => Pose };
given<Figure, { sprite: SceneSprite; size: { w: number; h: number }; bound: Box; controller?: Controller }>();

interface ReleasedActor extends Point {
  alpha: number;
  facesLeft: boolean;
  poseAt: () => Pose;
  loop: (animation: string) => Actor;
  perform: (animation: string, next?: () => void) => Actor;
  leave: () => void;
}
given<Actor, ReleasedActor>();

interface Camera {
  area: Box | null;
  speed: number;
  leastZoom: number;
  mostZoom: number;
  span: number;
  stage: StageSize;
  grain: number;
  zoom: number;
  view: Box;
  framing: Framing;
  lookAt: (at: Point) => void;
  moveBy: (dx: number, dy: number) => void;
  follow: (target: () => Point) => void;
  zoomTo: (zoom: number, around?: Point) => void;
  zoomStep: (direction: 1 | -1, around?: Point) => void;
  toScene: (at: Point) => Point;
  toScreen: (at: Point) => Point;
  update: (passedMs: number) => boolean;
}

interface Soundscape {
  set: (content: SceneContent) => void;
  play: (name: string, volume?: number, at?: Point) => void;
  loop: (name: string, volume: number) => void;
  hear: (event: BoundEvent, wasThere?: boolean) => void;
  update: (listener: Point) => void;
  destroy: () => void;
}

interface Cast {
  moving: Set<Figure>;
  of: (sprite: SceneSprite | undefined) => Figure | undefined;
  restand: (sprite: SceneSprite) => Figure | undefined;
  add: (sprite: SceneSprite, controller: Controller) => Figure;
  remove: (figure: Figure) => void;
  in: (area: Box, ms: number) => Figure[];
  overlapping: (figure: Figure, ms: number) => Figure[];
}

interface Ground {
  scene: Scene;
  player: SceneSprite;
  feet: Box;
  speed: number;
  boundsIn: (area: Box) => Bound[];
  solidsIn: (area: Box) => Bound[];
  touching: (box: Box) => Bound[];
  inside: (at: Point) => Point;
  walk: (at: Point, push: Point, passed?: (at: Point) => void) => Point;
}

interface SceneEvents {
  frame: number;
  update: number;
  drawn: number;
  bound: BoundEvent & { who: Figure };
  changed: SceneContent;
}

interface ReleasedStagedScene {
  resized: (size: StageSize) => void;
  wake: (ms?: number) => void;
  playSound: (name: string, config?: Phaser.Types.Sound.SoundConfig) => void;
}
given<engine.StagedScene, ReleasedStagedScene>();

interface ReleasedLiveScene extends ReleasedStagedScene {
  camera: Camera;
  sounds: Soundscape;
  listener: Figure | null;
  roomTime: number;
  content: SceneContent | null;
  cast: Cast | null;
  ground: Ground | null;
  particleSystems: {
    id: string;
    system: { particles: Point[]; isSpent: boolean; showAt: (ms: number) => void };
  }[];
  on: <Name extends keyof SceneEvents>(
    name: Name,
    listener: (event: SceneEvents[Name]) => void,
  ) => () => void;
  show: (content: SceneContent) => Promise<void>;
  join: (sprite: SceneSprite, controller: Controller) => Figure;
  enact: (name: string, role: string, at: Point) => Figure;
  dismiss: (figure: Figure) => void;
  figure: (id: string, layer?: number) => Figure | undefined;
  adjust: (
    thing: SceneSprite | Scene["particles"][number] | Light | Bound,
    change: Partial<Box & { range: number }>,
  ) => void;
  showBackground: (canvas: HTMLCanvasElement | null) => void;
  burst: (name: string, at: Point, chance: number) => void;
  create: () => void;
  update: (now: number, passedMs: number) => void;
}
given<LiveScene, ReleasedLiveScene>();

type GameScene = engine.GameScene<View, Event>;
interface AbstractParts {
  setup: SceneSetup;
  arrange: (view: View) => void;
  perform: (event: Event, seq: number) => void;
}
made<Pick<GameScene, keyof AbstractParts>, AbstractParts>();
given<GameScene, ReleasedLiveScene & { session: Session<View, Event> }>();

// Only a subclass meets a protected member, or an abstract one that is new.
class OwnStagedScene extends engine.StagedScene {
  resized(size: StageSize) {
    this.sizeCanvas(size, 1);
  }
}
class OwnGameScene extends engine.GameScene<View, Event> {
  setup = { scene: "Lair" };
  arrange() {}
  perform() {}
}
given<typeof OwnStagedScene, new () => Phaser.Scene>();
given<typeof OwnGameScene, new (room: RoomProps<View, Event>) => LiveScene>();

interface SceneSource {
  lines: { text: string; end: string; declaration: SceneDeclaration | null }[];
  errors: Remark[];
  warnings: Remark[];
}

interface Values {
  Stage: (props: { scene: () => LiveScene; label: string; children?: ComponentChildren }) => JSX.Element;
  Actor: new (scene: LiveScene, name: string, at: Point, more?: Partial<SceneSprite>) => Actor;
  Playback: new <V, E>(
    session: Session<V, E>,
    evolve: (view: V, event: E) => void,
    performer: Performer<V, E>,
  ) => Playback<V, E>;
  Music: new () => { play: (scene: Phaser.Scene, name: string | null) => void; stop: () => void };
  LiveScene: new (setting: { seed: () => string; time: () => number; restMs?: number }) => engine.StagedScene;
  showScene: (element: HTMLElement, scene: engine.StagedScene) => () => void;
  fetchScene: (from: typeof api, name: string) => Promise<FetchedScene>;
  fetchAssets: (from: typeof api, needs: Needs) => Promise<AssetList>;
  watchContent: (from: typeof api, changed: () => void) => () => void;
  contentUrl: (path: string) => string;
  sceneOf: (source: SceneSource) => Scene;
  spriteNamed: (name: string, more?: Partial<SceneSprite>) => SceneSprite;
  runsOf: (cells: Iterable<{ tile: number; flips?: string }>) => TileRun[];
  Viewport: new (
    width: number,
    height: number,
    limits: { least: number; most: number; comfortable: number; margin: number },
  ) => Viewport;
  watchGestures: (element: HTMLElement, listener: GestureListener, signal: AbortSignal) => void;
  rgb: (colour: Colour) => number;
  seatColour: (seat: number) => Colour;
  SEAT_COLOURS: readonly ["gold", "sky", "pink", "orange", "violet", "white", "lime", "tan"];
  clamp: (value: number, least: number, most: number) => number;
  prefersStillness: () => boolean;
}
given<typeof engine, Values>();
