import type * as Phaser from "phaser";
import { type Cell, cellAt, placeOf, type Size } from "../../../shared/games/mines/grid.ts";
import { TILE } from "../../../shared/games/mines/tiles.ts";
import type { Viewport } from "../../engine/index.ts";

export const SHEET = "mines-tiles";

/** Cells along a patch's side. */
const PATCH = 16;
const PATCH_PIXELS = PATCH * TILE;

interface Patch {
  texture: Phaser.Textures.CanvasTexture;
  image: Phaser.GameObjects.Image;
}

/**
 * Draws the cells onto a few square patches that cover what is in view. Panning moves the camera and hands
 * patches that have left the view to the side that is entering it, so no cell ever has an object of its own.
 */
export class Lawn {
  readonly #scene: Phaser.Scene;
  readonly #size: Size;
  readonly #tilesOf: (cell: Cell) => number[];
  readonly #across: number;
  readonly #shown = new Map<number, Patch>();
  readonly #spare: Patch[] = [];
  readonly #stale = new Set<number>();

  constructor(scene: Phaser.Scene, size: Size, tilesOf: (cell: Cell) => number[]) {
    this.#scene = scene;
    this.#size = size;
    this.#tilesOf = tilesOf;
    this.#across = Math.ceil(size.width / PATCH);
  }

  /** A cell shades the one to its right and the one below, which may be on other patches. */
  touch(cell: Cell): void {
    const { x, y } = placeOf(this.#size, cell);
    const index = (px: number, py: number): number =>
      Math.floor(py / PATCH) * this.#across + Math.floor(px / PATCH);
    this.#stale
      .add(index(x, y))
      .add(index(x + 1, y))
      .add(index(x, y + 1));
  }

  touchAll(): void {
    for (const index of this.#shown.keys()) this.#stale.add(index);
  }

  /** Call once a frame. */
  update({ left, top, right, bottom }: Viewport["visible"]): void {
    const wanted = new Set<number>();
    for (let y = Math.floor(top / PATCH_PIXELS); y * PATCH_PIXELS < bottom; y++) {
      for (let x = Math.floor(left / PATCH_PIXELS); x * PATCH_PIXELS < right; x++)
        wanted.add(y * this.#across + x);
    }
    for (const [index, patch] of this.#shown) {
      if (wanted.has(index)) continue;
      this.#shown.delete(index);
      this.#spare.push(patch);
      patch.image.setVisible(false);
    }
    for (const index of wanted) {
      const known = this.#shown.get(index);
      if (known && !this.#stale.has(index)) continue;
      const patch = known ?? this.#spare.pop() ?? this.#newPatch();
      this.#shown.set(index, patch);
      this.#paint(patch, index);
    }
    this.#stale.clear();
  }

  destroy(): void {
    for (const { texture } of [...this.#shown.values(), ...this.#spare]) this.#scene.textures.remove(texture);
  }

  #newPatch(): Patch {
    const key = `${this.#scene.sys.settings.key}-patch-${this.#shown.size}`;
    const texture = this.#scene.textures.createCanvas(
      key,
      PATCH_PIXELS,
      PATCH_PIXELS,
    ) as Phaser.Textures.CanvasTexture;
    return { texture, image: this.#scene.add.image(0, 0, key).setOrigin(0) };
  }

  #paint({ texture, image }: Patch, index: number): void {
    const [left, top] = [(index % this.#across) * PATCH, Math.floor(index / this.#across) * PATCH];
    const sheet = this.#scene.textures.get(SHEET).getSourceImage() as HTMLImageElement;
    const { context } = texture;
    context.clearRect(0, 0, PATCH_PIXELS, PATCH_PIXELS);
    for (let y = 0; y < Math.min(PATCH, this.#size.height - top); y++) {
      for (let x = 0; x < Math.min(PATCH, this.#size.width - left); x++) {
        for (const tile of this.#tilesOf(cellAt(this.#size, left + x, top + y))) {
          context.drawImage(sheet, tile * TILE, 0, TILE, TILE, x * TILE, y * TILE, TILE, TILE);
        }
      }
    }
    texture.refresh();
    image.setPosition(left * TILE, top * TILE).setVisible(true);
  }
}
