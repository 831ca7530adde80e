// Loads things from the content tree by name, in any letter case, with or without their extension.
import * as Phaser from "phaser";
import { decodeText } from "../../shared/core/decode-text.ts";
import { type Animation, readAnimations } from "../../shared/scenes/files/animations-file.ts";
import { declarationsOf } from "../../shared/scenes/files/lines.ts";
import { contentUrl } from "./content-url.ts";

const FRAMES_A_SECOND = 8;

const bare = (name: string): string => name.toLowerCase().replace(/\.(?:png|wav)$/, "");
const frameKey = (name: string, frame: number): string => `${bare(name)}/${frame}`;
const animationKey = (name: string, animation: string): string => `${bare(name)}:${animation.toLowerCase()}`;

/** Phaser draws its own placeholder for a texture that it lacks. This says which file that was. */
function warnOfMissing(scene: Phaser.Scene): void {
  const { FILE_LOAD_ERROR } = Phaser.Loader.Events;
  if (scene.load.listenerCount(FILE_LOAD_ERROR) > 0) return;
  scene.load.on(FILE_LOAD_ERROR, (file: Phaser.Loader.File) =>
    console.warn(`The content tree has no ${decodeURI(file.src)}.`),
  );
}

export function loadSounds(scene: Phaser.Scene, names: readonly string[]): void {
  warnOfMissing(scene);
  for (const name of names) scene.load.audio(bare(name), contentUrl(`Sounds/${bare(name)}.wav`));
}

export function loadSprites(scene: Phaser.Scene, names: readonly string[]): void {
  warnOfMissing(scene);
  for (const name of names) scene.load.image(bare(name), contentUrl(`Sprites/${bare(name)}.png`));
}

/** Each sprite's `animations.txt` comes first, and then the frames that it names. */
export function loadAnimatedSprites(scene: Phaser.Scene, names: readonly string[]): void {
  warnOfMissing(scene);
  for (const name of names) {
    const key = `${bare(name)}/animations`;
    const loadFrames = (bytes: ArrayBuffer): void => {
      const animations = animationsIn(name, bytes);
      for (const frame of new Set([0, ...animations.flatMap(({ frames }) => frames)])) {
        scene.load.image(frameKey(name, frame), contentUrl(`AnimatedSprites/${bare(name)}/${frame}.png`));
      }
      scene.load.once(Phaser.Loader.Events.COMPLETE, () => register(scene, name, animations));
    };
    // Its frames may still be missing, if the scene that asked for them was closed while it loaded.
    if (scene.cache.binary.exists(key)) loadFrames(scene.cache.binary.get(key) as ArrayBuffer);
    else
      scene.load
        .binary(key, contentUrl(`AnimatedSprites/${key}.txt`))
        .once(`filecomplete-binary-${key}`, (_key: string, _type: string, bytes: ArrayBuffer) =>
          loadFrames(bytes),
        );
  }
}

function animationsIn(name: string, bytes: ArrayBuffer): Animation[] {
  try {
    return declarationsOf(readAnimations(decodeText(new Uint8Array(bytes))));
  } catch (error) {
    console.warn(`AnimatedSprites/${name}/animations.txt: ${(error as Error).message}`);
    return [];
  }
}

function register(scene: Phaser.Scene, name: string, animations: Animation[]): void {
  for (const animation of animations) {
    const key = animationKey(name, animation.name);
    const frames = animation.frames
      .map((frame) => frameKey(name, frame))
      .map((texture) => ({ key: scene.textures.exists(texture) ? texture : "__MISSING" }));
    if (!scene.anims.exists(key)) scene.anims.create({ key, frames, frameRate: FRAMES_A_SECOND });
  }
}

/** An animated sprite of the content tree, standing on its feet. */
export class Actor extends Phaser.GameObjects.Sprite {
  readonly #sprite: string;

  constructor(scene: Phaser.Scene, name: string, x: number, y: number) {
    super(scene, x, y, frameKey(name, 0));
    this.#sprite = name;
    scene.add.existing(this.setOrigin(0.5, 1));
  }

  loop(animation: string): this {
    return this.#start(animation, -1);
  }

  /** Plays an animation once. Without `next` it stays on the last frame. */
  perform(animation: string, next?: () => void): this {
    this.#start(animation, 0);
    return next ? this.once(Phaser.Animations.Events.ANIMATION_COMPLETE, next) : this;
  }

  #start(animation: string, repeat: number): this {
    const key = animationKey(this.#sprite, animation);
    this.off(Phaser.Animations.Events.ANIMATION_COMPLETE);
    return this.scene.anims.exists(key) ? this.play({ key, repeat }, repeat < 0) : this;
  }
}
