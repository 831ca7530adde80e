import type * as Phaser from "phaser";

let textures = 0;

/** Kept in memory and not on the GPU: these are small, and are uploaded as textures anyway. */
export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Whoever makes a texture destroys it, since the Phaser game outlives its scenes. */
export function newTexture(
  scene: Phaser.Scene,
  source: HTMLCanvasElement | HTMLImageElement,
): Phaser.Textures.Texture {
  return scene.textures.addImage(
    `engine-${textures++}`,
    source as HTMLImageElement,
  ) as Phaser.Textures.Texture;
}
