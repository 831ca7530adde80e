// Goes through a map's layers from the lowest, and gathers what each draws and what it bounds.
import { counted, excerpt } from "../../core/text.ts";
import type { Declared, SceneDeclaration } from "../files/scene-file.ts";
import { faultInName, keyOf } from "../names.ts";
import { shiftOf } from "../parallax.ts";
import { chequer } from "../pixels.ts";
import type { Pixels } from "../png.ts";
import { type Box, middleOf, type Point } from "../shapes.ts";
import type { FramedSprite } from "../sheets/framed-sprite.ts";
import { Bounds } from "./bounds.ts";
import { tileOf } from "./cells.ts";
import type { MapObject } from "./map-object.ts";
import { coversPlayer, solidityOf } from "./meanings.ts";
import { boxAround, cornersOf, frameOf, type Move } from "./outlines.ts";
import { eachCell, hasParallax, type Layer, type TiledMap } from "./read-map.ts";
import { Sheets } from "./sheets.ts";
import { rankOfLayer, rankOfObject, rankOfTile, type Start, Starts } from "./start.ts";
import { placeOn, Sprites } from "./tile-objects.ts";
import type { Tile, TileSets, Work } from "./tile-sets.ts";

const [UNDER_PLAYER, OVER_PLAYER] = [0, 2];
const MISSING_SIDE = 64;

export interface Laid {
  /** The settings that the map gives, and all that is drawn. */
  drawn: SceneDeclaration[];
  bounds: SceneDeclaration[];
  pictures: Map<string, Pixels>;
  animatedSprites: Map<string, FramedSprite>;
  start: Start | undefined;
  notes: string[];
}

export class Layout {
  readonly #map: TiledMap;
  /** The scene, in the map's pixels. */
  readonly #area: Box;
  readonly #name: string;
  readonly #tileSets: TileSets;
  readonly #work: Work;
  readonly #sheets: Sheets;
  readonly #sprites: Sprites;
  readonly #bounds: Bounds;
  readonly #starts: Starts;
  /** In the scene's pixels. */
  readonly #parallaxOrigin: Point;
  readonly #ids = new Set<string>();
  /** How often each sprite has been placed. */
  readonly #placed = new Map<string, number>();
  /** All are under the player until the start is known. */
  readonly #drawn = new Map<Layer, SceneDeclaration[]>();

  constructor(map: TiledMap, area: Box, name: string, tileSets: TileSets, work: Work) {
    this.#map = map;
    this.#area = area;
    this.#name = name;
    this.#tileSets = tileSets;
    this.#work = work;
    this.#sheets = new Sheets(map, work);
    this.#sprites = new Sprites(`${name}@object`, work);
    this.#bounds = new Bounds(map, work);
    this.#starts = new Starts(work);
    this.#parallaxOrigin = {
      x: map.root.number("parallaxoriginx", 0) - area.x,
      y: map.root.number("parallaxoriginy", 0) - area.y,
    };
  }

  async add(layer: Layer): Promise<void> {
    const { part, offset } = layer;
    const origin = { x: Math.round(offset.x) - this.#area.x, y: Math.round(offset.y) - this.#area.y };
    this.#drawn.set(layer, []);
    if (layer.kind === "tiles") await this.#addTiles(layer, origin);
    else if (layer.kind === "objects") await this.#addObjects(layer, origin);
    else if (layer.isVisible && part.text("image") !== "") {
      const picture = await this.#tileSets.picture(part, "", part.lineOf("image"));
      this.#addPicture(layer, picture ?? chequer(MISSING_SIDE, MISSING_SIDE), origin);
    }
  }

  finish(): Laid {
    const { cellW: tileW, cellH: tileH, layers } = this.#map;
    const pictures = new Map<string, Pixels>();
    const tileSets = this.#sheets.draw().map(({ first, picture }, i): SceneDeclaration => {
      const name = `${this.#name}@tiles${i + 1}`;
      pictures.set(name, picture);
      return { kind: "tileSet", name, first, tileW, tileH };
    });
    const start = this.#starts.choose();
    const above = this.#layersAbove(start);
    const drawn = [...this.#drawn].flatMap(([layer, lines]) =>
      lines.map((line) => (above.has(layer) && "layer" in line ? { ...line, layer: OVER_PLAYER } : line)),
    );
    const origin: SceneDeclaration[] = layers.some(hasParallax)
      ? [{ kind: "parallaxOrigin", ...this.#parallaxOrigin }]
      : [];
    const names = Array.from(above, ({ name }) => `"${excerpt(name)}"`).join(", ");
    return {
      drawn: [...origin, ...tileSets, ...this.#sheets.animations, ...drawn],
      bounds: this.#bounds.lines,
      pictures: new Map([...pictures, ...this.#sprites.pictures]),
      animatedSprites: this.#sprites.animated,
      start,
      notes: [...this.#bounds.notes, ...(above.size > 0 ? [`Drawn over the player: ${names}.`] : [])],
    };
  }

  /**
   * Those that say so, and those over them, so that the picture keeps its order. The player also stands in the
   * object layer of the start, or in one called `floorLayer`, unless that lies under all the ground.
   */
  #layersAbove(start: Start | undefined): Set<Layer> {
    const above = new Set<Layer>();
    let [hasGround, isPast] = [false, false];
    for (const [layer, lines] of this.#drawn) {
      if (lines.length > 0) {
        hasGround = true;
        isPast ||= coversPlayer(layer) === true;
        if (coversPlayer(layer) ?? isPast) above.add(layer);
      }
      const holdsPlayer = layer === start?.layer || keyOf(layer.name) === "floorlayer";
      isPast ||= hasGround && layer.kind === "objects" && holdsPlayer;
    }
    return above;
  }

  async #addTiles(layer: Layer, origin: Point): Promise<void> {
    const { line } = layer.part;
    const isUsed = layer.isVisible || solidityOf(layer) === true;
    const tiles = new Map<number, Tile>();
    if (isUsed) {
      const numbers = new Set<number>();
      eachCell(layer, (gid) => numbers.add(tileOf(gid)));
      for (const number of numbers) tiles.set(number, await this.#tileSets.tile(number, line));
      this.#bounds.addTiles(layer, tiles, origin);
    }
    this.#offerCells(layer, tiles, origin);
    if (!layer.isVisible) return;
    this.#warnOfStale(layer, tiles);
    const id = this.#idFor(layer);
    const lines = this.#sheets.linesOf(layer, tiles, { id, origin, scene: this.#area, layer: UNDER_PLAYER });
    if (lines.length > 0 && hasParallax(layer))
      lines.splice(1, 0, { kind: "tileParallax", id, across: layer.parallax.x, down: layer.parallax.y });
    this.#drawn.set(layer, lines);
  }

  /** A layer or a tile can mark many cells as the start. The first of them stands for them all. */
  #offerCells(layer: Layer, tiles: Map<number, Tile>, origin: Point): void {
    const { cellW, cellH } = this.#map;
    const ranks = new Map(Array.from(tiles, ([number, tile]) => [number, rankOfTile(tile)]));
    const least = rankOfLayer(layer);
    let best = { rank: 0, x: 0, y: 0 };
    eachCell(layer, (gid, column, row) => {
      const rank = Math.max(least, ranks.get(tileOf(gid)) ?? 0);
      if (rank > best.rank)
        best = { rank, x: origin.x + (column + 0.5) * cellW, y: origin.y + (row + 0.5) * cellH };
    });
    this.#starts.offer(best.rank, { ...best, line: layer.part.line, layer });
  }

  #warnOfStale(layer: Layer, tiles: Map<number, Tile>): void {
    let [first, count] = ["", 0];
    eachCell(layer, (gid, column, row) => {
      if (tiles.get(tileOf(gid))?.isStale && count++ === 0)
        first = `tile ${tileOf(gid)} at column ${column}, row ${row}`;
    });
    if (count === 0) return;
    const others = count > 1 ? ` So it does in ${counted(count - 1, "more cell")}.` : "";
    const message = `In the layer "${excerpt(layer.name)}", ${first} is in none of the map's tilesets`;
    this.#work.warn(layer.part.line, `${message}, so a chequer stands for it.${others}`);
  }

  async #addObjects(layer: Layer<"objects">, origin: Point): Promise<void> {
    const toScene: Move = ({ x, y }) => ({ x: origin.x + x, y: origin.y + y });
    const objects: MapObject[] = [];
    for (const part of layer.objects) objects.push(await this.#tileSets.object(part));
    if (layer.part.word("draworder") !== "index") objects.sort((a, b) => a.y - b.y);
    for (const object of objects) {
      const { form, line } = object;
      const tile = form === "tile" ? await this.#tileSets.tile(object.gid, line) : undefined;
      const frame = tile ? placeOn(object, tile) : frameOf(object);
      const move: Move = (point) => toScene(frame(point));
      const own = { x: 0, y: 0, w: tile?.picture.width ?? object.w, h: tile?.picture.height ?? object.h };
      const box = boxAround(cornersOf(own).map(move));
      if (this.#starts.offer(rankOfObject(object, layer), { ...middleOf(box), line, layer })) continue;
      if (tile) {
        if (!layer.isVisible || !object.isVisible) continue;
        if (tile.isStale) {
          const which = `In the layer "${excerpt(layer.name)}", an object's tile ${tileOf(object.gid)}`;
          this.#work.warn(line, `${which} is in none of the map's tilesets, so a chequer stands for it.`);
        }
        this.#place(layer, this.#sprites.ofObject(object, tile, layer, origin, UNDER_PLAYER));
        this.#bounds.addTileObject(object, tile, layer, move, box);
      } else if (form === "text") this.#work.warn(line, "Text objects are left out.");
      else if (form === "point") this.#work.warn(line, "Points other than the start are left out.");
      else this.#bounds.addShape(object, layer, toScene);
    }
  }

  #addPicture(layer: Layer, picture: Pixels, origin: Point): void {
    const { part, parallax } = layer;
    const { width, height } = picture;
    const key = `${part.text("image")}/${part.text("transparentcolor")}`;
    const name = this.#sprites.named(`picture ${key}`, layer, width * height, part.line, () => picture);
    // Copies must cover the scene however far the layer is shifted, from whichever corner it is seen.
    const shifts = cornersOf({ ...this.#area, x: 0, y: 0 }).map((middle) =>
      shiftOf(parallax, middle, this.#parallaxOrigin),
    );
    const shift = boxAround(shifts);
    const span = (repeats: boolean, at: number, side: number, from: number, to: number): [number, number] => {
      const first = at - Math.ceil((at - from) / side) * side;
      return repeats ? [first, Math.ceil((to - first) / side)] : [at, 1];
    };
    const [left, columns] = span(
      part.flag("repeatx"),
      origin.x,
      width,
      -shift.x - shift.w,
      this.#area.w - shift.x,
    );
    const [top, rows] = span(
      part.flag("repeaty"),
      origin.y,
      height,
      -shift.y - shift.h,
      this.#area.h - shift.y,
    );
    this.#work.budget.spend("pieces", 8 * columns * rows, part.line);
    for (let i = 0; i < columns * rows; i++) {
      const [x, y] = [left + (i % columns) * width, top + Math.floor(i / columns) * height];
      this.#place(layer, { kind: "sprite", name, x, y, layer: UNDER_PLAYER });
    }
  }

  #place(layer: Layer, sprite: Declared<"sprite" | "animatedSprite">): void {
    const count = (this.#placed.get(sprite.name) ?? 0) + 1;
    this.#placed.set(sprite.name, count);
    const lines = this.#drawn.get(layer);
    lines?.push(sprite);
    if (!hasParallax(layer)) return;
    const id = count === 1 ? sprite.name : `${sprite.name}-${count}`;
    lines?.push({ kind: "spriteParallax", sprite: id, across: layer.parallax.x, down: layer.parallax.y });
  }

  /** The layer's name where it can be one, and no other layer's. */
  #idFor({ name }: Layer): string {
    const stem = faultInName(name) ? "tiles" : name.trim().slice(0, 80);
    let id = stem;
    for (let count = this.#ids.size + 1; this.#ids.has(keyOf(id)); count++) id = `${stem}-${count}`;
    this.#ids.add(keyOf(id));
    return id;
  }
}
