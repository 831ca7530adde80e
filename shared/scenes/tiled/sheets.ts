// A scene's tiles each fill one cell. Tiled's can be any size, be shifted and overlap in four orders,
// so they are cut into cells here, and each different pile of pieces becomes one tile of a new sheet.
import type { SceneDeclaration } from "../files/scene-file.ts";
import { LONGEST_TILE_ROW, type TileRun } from "../files/tile-runs.ts";
import { blank, type Pixels } from "../png.ts";
import type { Box, Point } from "../shapes.ts";
import { flipsOf, tileOf } from "./cells.ts";
import { flipped, paint, tinted } from "../pixels.ts";
import { looksOf, type Pile, piecesOf, piledOn } from "./piles.ts";
import { eachCell, type Layer, type TiledMap } from "./read-map.ts";
import type { Tile, Work } from "./tile-sets.ts";

/** Every graphics card takes a texture of this size. */
const SHEET_SIDE = 2048;

/** What one kind of cell draws in the cell that is `column` and `row` away from it. */
interface Piece {
  column: number;
  row: number;
  alone: Pile;
  flips: string;
}

type Grid<Value> = Map<number, Map<number, Value>>;

function rowIn<Value>(grid: Grid<Value>, row: number): Map<number, Value> {
  return grid.get(row) ?? (grid.set(row, new Map()).get(row) as Map<number, Value>);
}

function inOrder<Value>(map: Map<number, Value>, isBackwards = false): [number, Value][] {
  return [...map].sort(([a], [b]) => (isBackwards ? b - a : a - b));
}

export class Sheets {
  /** The lines for those of its tiles that are animated. */
  readonly animations: SceneDeclaration[] = [];
  readonly #map: TiledMap;
  readonly #work: Work;
  readonly #pieces = new Map<string, Piece[]>();
  /** The number of each pile that a layer shows, from 1. */
  readonly #numbers = new Map<Pile, number>();

  constructor(map: TiledMap, work: Work) {
    this.#map = map;
    this.#work = work;
  }

  /** The lines that draw a layer whose cell 0,0 is at `origin` in the `scene`. `tiles` has every tile of it. */
  linesOf(
    layer: Layer,
    tiles: Map<number, Tile>,
    place: { id: string; origin: Point; scene: Box; layer: number },
  ): SceneDeclaration[] {
    const { cellW, cellH } = this.#map;
    const { id, origin, scene } = place;
    const overlaps = [...tiles.values()].some(
      ({ picture: { width, height }, offset }) =>
        width > cellW || height > cellH || offset.x !== 0 || offset.y !== 0,
    );
    // Tiled fades each tile and not the whole layer, which shows where they overlap.
    const tint = layer.tint.with(3, (layer.tint[3] ?? 1) * (overlaps ? layer.opacity : 1));
    const opacity = overlaps || layer.opacity === 1 ? undefined : Math.round(layer.opacity * 255);
    // The grid starts with the cell that holds the scene's corner.
    const [left, top] = [Math.ceil(origin.x / cellW), Math.ceil(origin.y / cellH)];
    const [x, y] = [origin.x - left * cellW, origin.y - top * cellH];
    const lines: SceneDeclaration[] = [
      { kind: "tileLayer", id, x, y, cellW, cellH, layer: place.layer, opacity },
    ];

    for (const [row, piles] of inOrder(this.#piled(layer, tiles, tint))) {
      if (row + top < 0 || y + (row + top) * cellH >= scene.h) continue;
      let line: { column: number; end: number; tiles: TileRun[] } | undefined;
      for (const [at, { alone, flips }] of inOrder(piles)) {
        const column = at + left;
        if (column < 0 || x + column * cellW >= scene.w) continue;
        if (!line || column - line.column >= LONGEST_TILE_ROW) {
          line = { column, end: column, tiles: [] };
          lines.push({ kind: "tileRow", id, column, row: row + top, tiles: line.tiles });
        }
        if (column > line.end) line.tiles.push({ tile: 0, flips: "", count: column - line.end });
        const [tile, last] = [this.#numberOf(alone, layer.part.line), line.tiles.at(-1)];
        if (last?.tile === tile && last.flips === flips) last.count++;
        else line.tiles.push({ tile, flips, count: 1 });
        line.end = column + 1;
      }
    }
    return lines.length > 1 ? lines : [];
  }

  /** The sheets that hold every tile so far, each with the number of its first. */
  draw(): { first: number; picture: Pixels }[] {
    const { cellW, cellH } = this.#map;
    const piles = [...this.#numbers.keys()];
    const [across, down] = [cellW, cellH].map((side) => Math.max(1, Math.floor(SHEET_SIDE / side))) as [
      number,
      number,
    ];
    const sheets = [];
    for (let start = 0; start < piles.length; start += across * down) {
      const own = piles.slice(start, start + across * down);
      const columns = Math.min(
        across,
        Math.max(Math.ceil(Math.sqrt(own.length)), Math.ceil(own.length / down)),
      );
      const picture = blank(columns * cellW, Math.ceil(own.length / columns) * cellH);
      for (const [i, pile] of own.entries()) {
        const cell = blank(cellW, cellH);
        for (const piece of piecesOf(pile)) paint(cell, piece.picture, piece.x, piece.y);
        paint(picture, cell, (i % columns) * cellW, Math.floor(i / columns) * cellH);
      }
      sheets.push({ first: start + 1, picture });
    }
    return sheets;
  }

  #numberOf(pile: Pile, line: number): number {
    const known = this.#numbers.get(pile);
    if (known) return known;
    this.#work.budget.spend("drawn", this.#map.cellW * this.#map.cellH * piecesOf(pile).length, line);
    const tile = this.#numbers.set(pile, this.#numbers.size + 1).size;
    const frames = looksOf(pile).map(({ look, ms }) => ({ tile: this.#numberOf(look, line), ms }));
    if (frames.length > 0) this.animations.push({ kind: "tileAnimation", tile, frames });
    return tile;
  }

  #piled(
    layer: Layer,
    tiles: Map<number, Tile>,
    tint: readonly number[],
  ): Grid<Pick<Piece, "alone" | "flips">> {
    const order = this.#map.root.word("renderorder");
    const gids: Grid<number> = new Map();
    const cuts = new Map<number, Piece[]>();
    const line = layer.part.line;
    eachCell(layer, (gid, column, row) => {
      const pieces = cuts.get(gid) ?? this.#cut(gid, tiles.get(tileOf(gid)) as Tile, tint, line);
      cuts.set(gid, pieces);
      this.#work.budget.spend("pieces", pieces.length, line);
      rowIn(gids, row).set(column, gid);
    });
    // A flip that the scene does is of the whole cell, so it is right only while no piece shares the cell.
    const canShare = [...cuts.values()].some((pieces) =>
      pieces.some(({ column, row }) => column !== 0 || row !== 0),
    );
    for (const gid of canShare ? cuts.keys() : []) {
      cuts.set(gid, this.#baked(gid, tiles.get(tileOf(gid)) as Tile, tint, line));
    }
    const piles: Grid<Pick<Piece, "alone" | "flips">> = new Map();
    for (const [row, cells] of inOrder(gids, order.endsWith("up"))) {
      for (const [column, gid] of inOrder(cells, order.startsWith("left"))) {
        for (const piece of cuts.get(gid) ?? []) {
          const into = rowIn(piles, row + piece.row);
          const under = into.get(column + piece.column)?.alone;
          into.set(column + piece.column, under ? { alone: piledOn(under, piece.alone), flips: "" } : piece);
        }
      }
    }
    return piles;
  }

  /** A tile that fills its cell keeps its flips as flips, so that the sheet has it once. */
  #cut(gid: number, tile: Tile, tint: readonly number[], line: number): Piece[] {
    const { cellW, cellH } = this.#map;
    const { picture, offset } = tile;
    const flips = flipsOf(gid);
    const fills = picture.width === cellW && picture.height === cellH && offset.x === 0 && offset.y === 0;
    if (!fills || (flips.includes("d") && cellW !== cellH)) return this.#baked(gid, tile, tint, line);
    return this.#baked(tileOf(gid), tile, tint, line).map((piece) => ({ ...piece, flips }));
  }

  #baked(gid: number, tile: Tile, tint: readonly number[], line: number): Piece[] {
    const key = `${tileOf(gid)}${flipsOf(gid)}/${tint.join()}`;
    const known = this.#pieces.get(key);
    if (known) return known;
    const { cellW, cellH } = this.#map;
    const baked = new Map<Pixels, Pixels>();
    const bake = (plain: Pixels): Pixels => {
      if (!baked.has(plain)) {
        this.#work.budget.spend("drawn", plain.width * plain.height, line);
        baked.set(plain, tinted(flipped(plain, flipsOf(gid)), tint));
      }
      return baked.get(plain) as Pixels;
    };
    const picture = bake(tile.picture);
    const frames = tile.frames?.map((frame) => ({ ...frame, picture: bake(frame.picture) }));
    const [x, y] = [tile.offset.x, tile.offset.y + cellH - picture.height];
    this.#work.budget.spend(
      "pieces",
      8 * Math.ceil(picture.width / cellW) * Math.ceil(picture.height / cellH),
      line,
    );
    const pieces: Piece[] = [];
    for (let row = Math.floor(y / cellH); row * cellH < y + picture.height; row++) {
      for (let column = Math.floor(x / cellW); column * cellW < x + picture.width; column++) {
        const alone = { picture, frames, x: x - column * cellW, y: y - row * cellH, under: undefined };
        pieces.push({ column, row, alone, flips: "" });
      }
    }
    this.#pieces.set(key, pieces);
    return pieces;
  }
}
