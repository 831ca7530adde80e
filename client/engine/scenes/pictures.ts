import type * as Phaser from "phaser";
import { type Picture, PLACEHOLDER_SIDE } from "../../../shared/scenes/assets.ts";
import { PALETTE } from "../../../shared/scenes/palette.ts";
import { newCanvas, newTexture } from "./canvas.ts";

export type Drawable = HTMLImageElement | HTMLCanvasElement;

/** A scene's pictures, decoded. Each becomes a texture when it is first drawn. One that is missing is a chequer. */
export class Pictures {
  readonly #scene: Phaser.Scene;
  readonly #loading = new Map<string, Promise<void>>();
  readonly #images = new Map<string, Drawable>();
  readonly #textures = new Map<Drawable, Phaser.Textures.Texture>();
  readonly #placeholder = chequer();

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
  }

  has(pictures: readonly Picture[]): boolean {
    return pictures.every(({ url }) => this.#images.has(url));
  }

  async load(pictures: readonly Picture[]): Promise<void> {
    for (const { url } of pictures) if (!this.#loading.has(url)) this.#loading.set(url, this.#decode(url));
    await Promise.all(pictures.flatMap(({ url }) => this.#loading.get(url) ?? []));
  }

  imageOf(picture: Picture | null | undefined): Drawable {
    return (picture && this.#images.get(picture.url)) ?? this.#placeholder;
  }

  textureOf(image: Drawable): Phaser.Textures.Texture {
    const texture = this.#textures.get(image) ?? newTexture(this.#scene, image);
    this.#textures.set(image, texture);
    return texture;
  }

  /** Forgets all the others. Nothing may still be showing them. */
  keepOnly(pictures: readonly Picture[]): void {
    const urls = new Set(pictures.map(({ url }) => url));
    for (const url of this.#images.keys()) {
      if (urls.has(url)) continue;
      this.#images.delete(url);
      this.#loading.delete(url);
    }
    const kept = new Set(this.#images.values());
    for (const [image, texture] of this.#textures) {
      if (kept.has(image)) continue;
      this.#textures.delete(image);
      this.#scene.textures.remove(texture);
    }
  }

  #decode(url: string): Promise<void> {
    return new Promise((resolve) => {
      const image = new Image();
      const settle = (drawable: Drawable): void => resolve(void this.#images.set(url, drawable));
      image.addEventListener("load", () => settle(image));
      image.addEventListener("error", () => {
        console.warn(`A picture cannot be drawn: ${decodeURI(url.slice(0, 100))}`);
        settle(this.#placeholder);
      });
      image.src = url;
    });
  }
}

function chequer(): HTMLCanvasElement {
  const context = newCanvas(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
  const half = PLACEHOLDER_SIDE / 2;
  for (const [i, colour] of [PALETTE.pink, PALETTE.ink, PALETTE.ink, PALETTE.pink].entries()) {
    context.fillStyle = colour;
    context.fillRect((i % 2) * half, Math.floor(i / 2) * half, half, half);
  }
  return context.canvas;
}
