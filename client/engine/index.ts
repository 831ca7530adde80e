// "parea/engine": the scene engine. It brings Phaser with it, so only a game's page may import it.
export type { AssetList, Needs } from "../../shared/scenes/assets.ts";
export type { SceneDeclaration } from "../../shared/scenes/files/scene-file.ts";
export { runsOf } from "../../shared/scenes/files/tile-runs.ts";
export { type Colour, rgb, SEAT_COLOURS, seatColour } from "../../shared/scenes/palette.ts";
export { sceneOf } from "../../shared/scenes/read-scene.ts";
export {
  type Light,
  type Rgb,
  type Scene,
  type SceneSprite,
  spriteNamed,
} from "../../shared/scenes/scene.ts";
export { clamp, type Point } from "../../shared/scenes/shapes.ts";
export { contentUrl } from "../ui/content-url.ts";
export type { Framing, StageSize } from "../ui/framing.ts";
export type { Bindings } from "../ui/keys-and-pads.ts";
export { GameScene, type SceneSetup } from "./game-scene.ts";
export { type GestureListener, type Stroke, watchGestures } from "./gestures.ts";
export { Music } from "./music.ts";
export { type Performer, Playback } from "./playback.ts";
export { Actor } from "./scenes/actor.ts";
export {
  fetchAssets,
  type FetchedScene,
  fetchScene,
  type SceneContent,
  watchContent,
} from "./scenes/content.ts";
export { Controls } from "./scenes/controls.ts";
export { GLOW_DEPTH, GROUND_DEPTH } from "./scenes/depth.ts";
export type { Lamp } from "./scenes/lighting.ts";
export { LiveScene } from "./scenes/live-scene.ts";
export type { Eye } from "./scenes/sight.ts";
export { Stage } from "./stage-view.tsx";
export { prefersStillness, showScene, StagedScene } from "./stage.ts";
export { Viewport } from "./viewport.ts";
