import type * as Phaser from "phaser";
import { groupBy } from "../../../shared/core/group-by.ts";
import { AreaIndex } from "../../../shared/scenes/area-index.ts";
import type { TileRun } from "../../../shared/scenes/files/tile-runs.ts";
import { frameOfLoop } from "../../../shared/scenes/frames.ts";
import { planeOf, planesOf, shiftOf } from "../../../shared/scenes/parallax.ts";
import type { TileLayer } from "../../../shared/scenes/scene.ts";
import { type Box, middleOf, moved, type Point } from "../../../shared/scenes/shapes.ts";
import { newCanvas, newTexture } from "./canvas.ts";
import type { SceneContent } from "./content.ts";
import { depthOf } from "./depth.ts";
import type { Drawable, Pictures } from "./pictures.ts";

/** In the scene's pixels. */
const PATCH = 256;

interface Row {
  layer: TileLayer;
  x: number;
  /** Its cells' lower edge. */
  bottom: number;
  runs: TileRun[];
}

/** A square of one layer. */
interface Patch {
  layer: TileLayer;
  area: Box;
  rows: Row[];
  image: Phaser.GameObjects.Image;
  /** The animated tiles in it, each with the tile that it was painted as. */
  frames: Map<number, number>;
}

/** Paints tile layers onto square patches that cover the view, so that no tile has an object of its own. */
export class Tiles {
  readonly #stage: Phaser.Scene;
  readonly #content: SceneContent;
  readonly #pictures: Pictures;
  readonly #sets: SceneContent["scene"]["tileSets"];
  /** How far a tile can reach from its cell's lower left corner. */
  readonly #reach: number;
  readonly #rows: AreaIndex<Row>;
  readonly #planes: Map<string, Point>;
  readonly #patches = new Map<string, Patch[]>();

  constructor(stage: Phaser.Scene, content: SceneContent, pictures: Pictures) {
    this.#stage = stage;
    this.#content = content;
    this.#pictures = pictures;
    const { tileSets, tileLayers } = content.scene;
    this.#sets = tileSets.toSorted((a, b) => a.first - b.first);
    this.#reach = tileSets.reduce((most, set) => Math.max(most, set.tileW, set.tileH), 0);
    this.#planes = planesOf(tileLayers);
    const rows = tileLayers.flatMap((layer) =>
      layer.rows
        .toSorted((a, b) => a.row - b.row)
        .map(({ column, row, tiles }) => ({
          layer,
          x: layer.x + column * layer.cellW,
          bottom: layer.y + (row + 1) * layer.cellH,
          runs: tiles,
        })),
    );
    this.#rows = new AreaIndex(rows, ({ layer, x, bottom, runs }) => {
      const h = Math.max(this.#reach, layer.cellH);
      return { x, y: bottom - h, w: runs.reduce((w, run) => w + run.count * layer.cellW, this.#reach), h };
    });
  }

  /** Seen from afar, with a `scale` under 1, a patch covers more and is painted smaller. */
  draw(view: Box, scale: number, ms: number): void {
    const { tileLayers, parallaxOrigin } = this.#content.scene;
    if (tileLayers.length === 0) return;
    const side = PATCH * 2 ** Math.floor(Math.log2(1 / scale));
    const wanted = new Set<string>();
    for (const [plane, parallax] of this.#planes) {
      const shift = shiftOf(parallax, middleOf(view), parallaxOrigin);
      for (const area of squaresOver(moved(view, { x: -shift.x, y: -shift.y }), side)) {
        const key = `${plane},${area.x},${area.y},${side}`;
        wanted.add(key);
        if (!this.#patches.has(key)) this.#patches.set(key, this.#patchesOf(plane, area, ms));
        for (const patch of this.#patches.get(key) ?? []) {
          this.#animate(patch, ms);
          patch.image.setPosition(area.x + shift.x, area.y + shift.y);
        }
      }
    }
    for (const key of this.#patches.keys()) if (!wanted.has(key)) this.#erase(key);
  }

  destroy(): void {
    for (const key of this.#patches.keys()) this.#erase(key);
  }

  #erase(key: string): void {
    for (const { image } of this.#patches.get(key) ?? []) {
      const { texture } = image;
      image.destroy();
      this.#stage.textures.remove(texture);
    }
    this.#patches.delete(key);
  }

  #patchesOf(plane: string, area: Box, ms: number): Patch[] {
    const layers = [...groupBy(this.#rows.in(area), (row) => row.layer)];
    return layers
      .filter(([layer]) => planeOf(layer) === plane)
      .map(([layer, rows]) => {
        const patch = { layer, area, rows, frames: new Map<number, number>() };
        const image = this.#stage.add
          .image(area.x, area.y, this.#paint(patch, ms))
          .setOrigin(0)
          .setScale(area.w / PATCH)
          .setDepth(depthOf(this.#content.scene, layer));
        return { ...patch, image };
      });
  }

  /** A patch is painted again only when one of its tiles has come to another frame. */
  #animate(patch: Patch, ms: number): void {
    if ([...patch.frames].every(([tile, painted]) => this.#frameOf(tile, ms) === painted)) return;
    const { texture } = patch.image;
    patch.image.setTexture(this.#paint(patch, ms).key);
    this.#stage.textures.remove(texture);
  }

  /** Nothing for a tile that is not animated. */
  #frameOf(tile: number, ms: number): number | undefined {
    const frames = this.#content.scene.tileAnimations?.get(tile);
    return frames && frameOfLoop(frames, ms).tile;
  }

  #paint({ layer, area, rows, frames }: Omit<Patch, "image">, ms: number): Phaser.Textures.Texture {
    const context = newCanvas(PATCH, PATCH);
    context.imageSmoothingEnabled = false;
    context.globalAlpha = (layer.opacity ?? 255) / 255;
    context.scale(PATCH / area.w, PATCH / area.h);
    context.translate(-area.x, -area.y);
    const shownFor = (tile: number): number => {
      const frame = this.#frameOf(tile, ms);
      if (frame !== undefined) frames.set(tile, frame);
      return frame ?? tile;
    };
    for (const row of rows) this.#paintRow(context, row, area, shownFor);
    return newTexture(this.#stage, context.canvas);
  }

  #paintRow(
    context: CanvasRenderingContext2D,
    { layer, x, bottom, runs }: Row,
    area: Box,
    shownFor: (tile: number) => number,
  ): void {
    const first = Math.floor((area.x - x - this.#reach) / layer.cellW);
    const end = Math.ceil((area.x + area.w - x) / layer.cellW);
    let column = 0;
    for (const { tile, flips, count } of runs) {
      const [from, to] = [Math.max(first, column), Math.min(end, (column += count))];
      const shown = from < to ? shownFor(tile) : 0;
      if (shown === 0) continue;
      const { image, cut, w, h } = this.#tile(shown, layer);
      const isTurned = flips.includes("d");
      for (let at = from; at < to; at++) {
        context.save();
        context.translate(
          Math.round(x + at * layer.cellW) + (isTurned ? h : w) / 2,
          Math.round(bottom) - (isTurned ? w : h) / 2,
        );
        context.scale(flips.includes("h") ? -1 : 1, flips.includes("v") ? -1 : 1);
        if (isTurned) context.transform(0, 1, 1, 0, 0, 0);
        context.drawImage(image, cut.x, cut.y, cut.w, cut.h, -w / 2, -h / 2, w, h);
        context.restore();
      }
    }
  }

  #tile(tile: number, { cellW, cellH }: TileLayer): { image: Drawable; cut: Box; w: number; h: number } {
    const set = this.#sets.findLast(({ first }) => first <= tile);
    const sheet = set && this.#content.assets.get("sprites", set.name);
    if (sheet) {
      const { first, tileW: w, tileH: h } = set;
      const columns = Math.floor(sheet.width / w);
      const cut = { x: ((tile - first) % columns) * w, y: Math.floor((tile - first) / columns) * h, w, h };
      if (cut.y + h <= sheet.height) return { image: this.#pictures.imageOf(sheet), cut, w, h };
    }
    const image = this.#pictures.imageOf(null);
    return { image, cut: { x: 0, y: 0, w: image.width, h: image.height }, w: cellW, h: cellH };
  }
}

/** The squares of a grid that an area touches. */
function* squaresOver(area: Box, side: number): Generator<Box> {
  for (let y = Math.floor(area.y / side) * side; y < area.y + area.h; y += side) {
    for (let x = Math.floor(area.x / side) * side; x < area.x + area.w; x += side)
      yield { x, y, w: side, h: side };
  }
}
