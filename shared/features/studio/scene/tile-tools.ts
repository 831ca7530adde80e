// Painting tiles. A layer is taken as a picture with a pixel for each cell, so that the paint tools serve for it too.
import type { Assets } from "../../../scenes/assets.ts";
import type { Declared } from "../../../scenes/files/scene-file.ts";
import { keyOf } from "../../../scenes/names.ts";
import { blank, type Pixels } from "../../../scenes/png.ts";
import type { Scene } from "../../../scenes/scene.ts";
import type { Point } from "../../../scenes/shapes.ts";
import { Stroke } from "../pictures/tools.ts";
import type { Draft } from "./draft.ts";
import type { Edit } from "./edit.ts";
import { cellsOf, PAINTED_CELLS, type Span } from "./tile-strokes.ts";

export type TileTool = "pencil" | "rectangle" | "fill" | "eraser";
export type Grid = Declared<"tileLayer"> & { rows?: Declared<"tileRow">[] };
/** A sprite cut into tiles, which the scene need not have yet. */
export type Sheet = Pick<Declared<"tileSet">, "name" | "tileW" | "tileH">;

export function cellAt({ x, y, cellW, cellH }: Grid, at: Point): Point {
  return { x: Math.floor((at.x - x) / cellW), y: Math.floor((at.y - y) / cellH) };
}

/** One press of the pointer. Points are in the scene's pixels, and only cells in the scene are painted. */
export class TileGesture {
  readonly #grid: Grid;
  readonly #stroke: Stroke;

  constructor(scene: Scene, grid: Grid, tool: TileTool, at: Point) {
    const pen = { tool, size: 1, isSolid: true, colour: [0, 0, 0, 255] as const };
    this.#grid = grid;
    this.#stroke = new Stroke(pixelsOf(scene, grid), pen, cellAt(grid, at));
  }

  moveTo(at: Point, isConstrained: boolean): void {
    this.#stroke.moveTo(cellAt(this.#grid, at), isConstrained);
  }

  get spans(): Span[] {
    const { x = 0, y = 0, w = 0, cover = [] } = this.#stroke.mark ?? {};
    const spans: Span[] = [];
    cover.forEach((isCovered, at) => {
      if (!isCovered) return;
      const [row, column, last] = [y + Math.floor(at / w), x + (at % w), spans.at(-1)];
      if (last?.row === row && last.to === column) last.to++;
      else spans.push({ row, from: column, to: column + 1 });
    });
    return spans;
  }
}

/** Each tile has a colour of its own, whichever way it is turned. */
function pixelsOf({ width, height }: Scene, grid: Grid): Pixels {
  const cells = (length: number): number => Math.max(1, Math.min(PAINTED_CELLS, Math.ceil(length)));
  const pixels = blank(cells((width - grid.x) / grid.cellW), cells((height - grid.y) / grid.cellH));
  const view = new DataView(pixels.data.buffer);
  const colours = new Map<number, number>();
  for (const line of grid.rows ?? []) {
    if (line.row >= pixels.height) continue;
    cellsOf(line).forEach(({ tile }, column) => {
      if (tile === 0 || column >= pixels.width) return;
      if (!colours.has(tile)) colours.set(tile, colours.size * 256 + 255);
      view.setUint32((line.row * pixels.width + column) * 4, colours.get(tile) as number);
    });
  }
  return pixels;
}

/** A layer that the scene does not have yet, with cells of the sheet's size. */
export function newGrid(draft: Draft, { tileW, tileH }: Sheet): Grid {
  let id = "ground";
  for (let n = 2; draft.find("tileLayer", id) !== undefined; n++) id = `tiles-${n}`;
  return { kind: "tileLayer", id, x: 0, y: 0, cellW: tileW, cellH: tileH, layer: 0 };
}

/** Over the other tile layers. The first goes near the top of the file, so that it lies under every sprite. */
export function addGrid(edit: Edit, grid: Grid): string {
  const last = edit.draft.rows.findLast(({ declaration: said }) => said?.kind.startsWith("tile"));
  return last ? edit.add(grid, last.id) : edit.addSetting(grid);
}

/** The row that declares a sheet, and its first tile's number. It is added if the scene lacks it. */
export function sheetIn(edit: Edit, sheet: Sheet, assets: Assets): { id: string; first: number } {
  const { draft } = edit;
  const { tileSets, tileLayers } = draft.scene;
  const known = tileSets.find(({ name }) => keyOf(name) === keyOf(sheet.name));
  if (known) return { id: draft.rowAt(known.line).id, first: known.first };
  const ends = tileSets.map((set) => set.first + Math.max(1, tilesOn(set, assets).count));
  // Tiles whose sheet has been deleted must not turn into this one's.
  const inUse = tileLayers.flatMap(({ rows }) =>
    rows.flatMap(({ tiles }) => tiles.map(({ tile }) => tile + 1)),
  );
  const first = [...ends, ...inUse].reduce((most, end) => Math.max(most, end), 1);
  return { id: edit.addSetting({ kind: "tileSet", ...sheet, first }), first };
}

export function tilesOn({ name, tileW, tileH }: Sheet, assets: Assets): { columns: number; count: number } {
  const { width = 0, height = 0 } = assets.get("sprites", name) ?? {};
  const columns = Math.floor(width / tileW);
  return { columns, count: columns * Math.floor(height / tileH) };
}
