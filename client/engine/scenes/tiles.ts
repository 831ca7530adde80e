import type * as Phaser from "phaser";
import { groupBy } from "../../../shared/core/group-by.ts";
import { AreaIndex } from "../../../shared/scenes/area-index.ts";
import type { TileRun } from "../../../shared/scenes/files/tile-runs.ts";
import type { TileLayer } from "../../../shared/scenes/scene.ts";
import type { Box } from "../../../shared/scenes/shapes.ts";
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

/** Paints tile layers onto square patches that cover the view, so that no tile has an object of its own. */
export class Tiles {
  readonly #stage: Phaser.Scene;
  readonly #content: SceneContent;
  readonly #pictures: Pictures;
  readonly #sets: SceneContent["scene"]["tileSets"];
  /** How far a tile can reach from its cell's lower left corner. */
  readonly #reach: number;
  readonly #rows: AreaIndex<Row>;
  readonly #patches = new Map<string, Phaser.GameObjects.Image[]>();

  constructor(stage: Phaser.Scene, content: SceneContent, pictures: Pictures) {
    this.#stage = stage;
    this.#content = content;
    this.#pictures = pictures;
    const { tileSets, tileLayers } = content.scene;
    this.#sets = tileSets.toSorted((a, b) => a.first - b.first);
    this.#reach = tileSets.reduce((most, set) => Math.max(most, set.tileW, set.tileH), 0);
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
  draw(view: Box, scale: number): void {
    if (this.#content.scene.tileLayers.length === 0) return;
    const shrink = 2 ** Math.floor(Math.log2(1 / scale));
    const side = PATCH * shrink;
    const wanted = new Set<string>();
    for (let y = Math.floor(view.y / side) * side; y < view.y + view.h; y += side) {
      for (let x = Math.floor(view.x / side) * side; x < view.x + view.w; x += side) {
        const key = `${x},${y},${side}`;
        wanted.add(key);
        if (!this.#patches.has(key)) this.#patches.set(key, this.#paint({ x, y, w: side, h: side }, shrink));
      }
    }
    for (const key of this.#patches.keys()) if (!wanted.has(key)) this.#erase(key);
  }

  destroy(): void {
    for (const key of this.#patches.keys()) this.#erase(key);
  }

  #erase(key: string): void {
    for (const patch of this.#patches.get(key) ?? []) {
      const { texture } = patch;
      patch.destroy();
      this.#stage.textures.remove(texture);
    }
    this.#patches.delete(key);
  }

  #paint(area: Box, shrink: number): Phaser.GameObjects.Image[] {
    return [...groupBy(this.#rows.in(area), (row) => row.layer)].map(([layer, rows]) => {
      const context = newCanvas(PATCH, PATCH);
      context.imageSmoothingEnabled = false;
      context.globalAlpha = (layer.opacity ?? 255) / 255;
      context.scale(1 / shrink, 1 / shrink);
      context.translate(-area.x, -area.y);
      for (const row of rows) this.#paintRow(context, row, area);
      return this.#stage.add
        .image(area.x, area.y, newTexture(this.#stage, context.canvas))
        .setOrigin(0)
        .setScale(shrink)
        .setDepth(depthOf(this.#content.scene, layer));
    });
  }

  #paintRow(context: CanvasRenderingContext2D, { layer, x, bottom, runs }: Row, area: Box): void {
    const first = Math.floor((area.x - x - this.#reach) / layer.cellW);
    const end = Math.ceil((area.x + area.w - x) / layer.cellW);
    let column = 0;
    for (const { tile, flips, count } of runs) {
      const [from, to] = [Math.max(first, column), Math.min(end, (column += count))];
      if (tile === 0 || from >= to) continue;
      const { image, cut, w, h } = this.#tile(tile, layer);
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
