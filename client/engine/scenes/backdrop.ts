import type * as Phaser from "phaser";
import { newTexture } from "./canvas.ts";
import { BACKGROUND_DEPTH } from "./depth.ts";

/** The lowest layer: the scene's `map.png`, or a canvas that stands in for it. */
export class Backdrop {
  readonly #stage: Phaser.Scene;
  #canvas: HTMLCanvasElement | null = null;
  #own: Phaser.Textures.Texture | undefined;
  #object: Phaser.GameObjects.Image | undefined;

  constructor(stage: Phaser.Scene) {
    this.#stage = stage;
  }

  show(canvas: HTMLCanvasElement | null): void {
    this.#canvas = canvas;
  }

  draw(map: Phaser.Textures.Texture | undefined): void {
    this.destroy();
    this.#own = this.#canvas ? newTexture(this.#stage, this.#canvas) : undefined;
    const texture = this.#own ?? map;
    if (texture) this.#object = this.#stage.add.image(0, 0, texture).setOrigin(0).setDepth(BACKGROUND_DEPTH);
  }

  destroy(): void {
    this.#object?.destroy();
    if (this.#own) this.#stage.textures.remove(this.#own);
    this.#object = this.#own = undefined;
  }
}
