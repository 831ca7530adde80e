// What `import … from "phaser"` gives in Parea's own page. Code that starts to use another part adds it here.
import CONST from "phaser/src/const.js";
import CoreEvents from "phaser/src/core/events/index.js";
import EventEmitter from "phaser/src/events/EventEmitter.js";
import LoaderEvents from "phaser/src/loader/events/index.js";
import RendererEvents from "phaser/src/renderer/events/index.js";
import SceneEvents from "phaser/src/scene/events/index.js";

// Each of these registers itself as a member of every scene, such as `scene.cameras` or `scene.tweens`.
import "phaser/src/cameras/2d/CameraManager.js";
import "phaser/src/gameobjects/DisplayList.js";
import "phaser/src/gameobjects/GameObjectCreator.js";
import "phaser/src/gameobjects/GameObjectFactory.js";
import "phaser/src/gameobjects/UpdateList.js";
import "phaser/src/loader/LoaderPlugin.js";
import "phaser/src/scene/ScenePlugin.js";
import "phaser/src/tweens/TweenManager.js";

// These are the methods of `scene.add`.
import "phaser/src/gameobjects/blitter/BlitterFactory.js";
import "phaser/src/gameobjects/graphics/GraphicsFactory.js";
import "phaser/src/gameobjects/group/GroupFactory.js";
import "phaser/src/gameobjects/image/ImageFactory.js";
import "phaser/src/gameobjects/particles/ParticleEmitterFactory.js";

// These are the methods of `scene.load`.
import "phaser/src/loader/filetypes/AudioFile.js";
import "phaser/src/loader/filetypes/SpriteSheetFile.js";

export { default as Game } from "phaser/src/core/Game.js";
export { default as BlendModes } from "phaser/src/renderer/BlendModes.js";
export { default as Scene } from "phaser/src/scene/Scene.js";
export const { AUTO } = CONST;
export const Core = { Events: CoreEvents };
export const Events = { EventEmitter };
export const Loader = { Events: LoaderEvents };
export const Renderer = { Events: RendererEvents };
export const Scenes = { Events: SceneEvents };
