// Goes through a map's layers from the lowest, and gathers what each draws and what it bounds.
import type { SceneDeclaration } from "../files/scene-file.ts";
import { mergeBoxes } from "../merge-boxes.ts";
import { faultInName, keyOf } from "../names.ts";
import type { Pixels } from "../png.ts";
import { type Box, middleOf, moved, type Point, type Shape } from "../shapes.ts";
import { flipsOf, tileOf } from "./cells.ts";
import type { MapObject } from "./map-object.ts";
import { isSolidLayer, isStart, meaningOf } from "./meanings.ts";
import { boundsOf, boxAround, cornersOf, frameOf, type Move } from "./outlines.ts";
import { chequer } from "./pictures.ts";
import { eachCell, type Layer, type TiledMap } from "./read-map.ts";
import { Sheets } from "./sheets.ts";
import { flipIn, placeOn, Sprites } from "./tile-objects.ts";
import { saysSolid, type Tile, type TileSets, type Work } from "./tile-sets.ts";

const [UNDER_PLAYER, OVER_PLAYER] = [0, 2];
const MISSING_SIDE = 64;

export class Layout {
  readonly #map: TiledMap;
  /** The scene, in the map's pixels. */
  readonly #area: Box;
  readonly #name: string;
  readonly #tileSets: TileSets;
  readonly #work: Work;
  readonly #sheets: Sheets;
  readonly #sprites: Sprites;
  /** The height of the steps that stand for a slope. */
  readonly #step: number;
  readonly #ids = new Set<string>();
  readonly #drawn: SceneDeclaration[] = [];
  readonly #bounds: SceneDeclaration[] = [];
  /** Those that come from tiles. They have no ids, so neighbours can be merged. */
  readonly #solids: Shape[] = [];
  #start: (Point & { line: number }) | undefined;

  constructor(map: TiledMap, area: Box, name: string, tileSets: TileSets, work: Work) {
    this.#map = map;
    this.#area = area;
    this.#name = name;
    this.#tileSets = tileSets;
    this.#work = work;
    this.#sheets = new Sheets(map, work);
    this.#sprites = new Sprites(`${name}@object`, work);
    this.#step = Math.max(4, Math.round(Math.min(map.cellW, map.cellH) / 4));
  }

  async add(layer: Layer): Promise<void> {
    const { part, offset } = layer;
    const origin = { x: Math.round(offset.x) - this.#area.x, y: Math.round(offset.y) - this.#area.y };
    const level = this.#start ? OVER_PLAYER : UNDER_PLAYER;
    if (part.number("parallaxx", 1) !== 1 || part.number("parallaxy", 1) !== 1) {
      this.#work.warn(part.line, "Parallax is left out: every layer moves with the camera.");
    }
    if (layer.kind === "tiles") await this.#addTiles(layer, origin, level);
    else if (layer.kind === "objects") await this.#addObjects(layer, origin, level);
    else if (layer.isVisible && part.text("image") !== "") {
      const picture = await this.#tileSets.picture(part, "", part.lineOf("image"));
      this.#addPicture(layer, picture ?? chequer(MISSING_SIDE, MISSING_SIDE), origin, level);
    }
  }

  finish(): {
    drawn: SceneDeclaration[];
    bounds: SceneDeclaration[];
    pictures: Map<string, Pixels>;
    start: (Point & { line: number }) | undefined;
  } {
    const { cellW: tileW, cellH: tileH } = this.#map;
    const pictures = new Map<string, Pixels>();
    const tileSets = this.#sheets.draw().map(({ first, picture }, i): SceneDeclaration => {
      const name = `${this.#name}@tiles${i + 1}`;
      pictures.set(name, picture);
      return { kind: "tileSet", name, first, tileW, tileH };
    });
    const rectangle = this.#solids.filter(({ shape }) => shape === "rectangle");
    const ellipse = this.#solids.filter(({ shape }) => shape === "ellipse");
    const merged = mergeBoxes(rectangle).map((box): Shape => ({ ...box, shape: "rectangle" }));
    const solids = [...merged, ...ellipse].map((shape): SceneDeclaration => ({ kind: "solid", ...shape }));
    return {
      drawn: [...tileSets, ...this.#drawn],
      bounds: [...this.#bounds, ...solids],
      pictures: new Map([...pictures, ...this.#sprites.pictures]),
      start: this.#start,
    };
  }

  async #addTiles(layer: Layer, origin: Point, level: number): Promise<void> {
    const { cellW, cellH } = this.#map;
    const [line, isSolid] = [layer.part.line, isSolidLayer(layer)];
    if (!layer.isVisible && !isSolid) return;
    const gids = new Set<number>();
    eachCell(layer, (gid) => gids.add(gid));
    const tiles = new Map<number, Tile>();
    const solids = new Map<number, Shape[]>();
    for (const gid of gids) {
      const tile = await this.#tileSets.tile(gid, line);
      tiles.set(tileOf(gid), tile);
      const { picture, offset } = tile;
      const flip = flipIn(picture, flipsOf(gid));
      const top = offset.y + cellH - (flipsOf(gid).includes("d") ? picture.width : picture.height);
      const shapes = this.#shapesOf(tile, (point) => ({
        x: flip(point).x + offset.x,
        y: flip(point).y + top,
      }));
      const isWhole = shapes.length === 0 && (isSolid || tile.isSolid);
      solids.set(gid, isWhole ? [{ shape: "rectangle", x: 0, y: 0, w: cellW, h: cellH }] : shapes);
    }
    if (saysSolid(layer.part.properties()) !== false) {
      eachCell(layer, (gid, column, row) => {
        const corner = { x: origin.x + column * cellW, y: origin.y + row * cellH };
        for (const shape of solids.get(gid) ?? []) {
          this.#work.budget.spend("boxes", 1, line);
          this.#solids.push({ ...shape, ...moved(shape, corner) });
        }
      });
    }
    if (!layer.isVisible) return;
    const place = { id: this.#idFor(layer), origin, scene: this.#area, layer: level };
    for (const each of this.#sheets.linesOf(layer, tiles, place)) this.#drawn.push(each);
  }

  async #addObjects(layer: Layer<"objects">, origin: Point, level: number): Promise<void> {
    const toScene: Move = ({ x, y }) => ({ x: origin.x + x, y: origin.y + y });
    const isSorted = layer.part.word("draworder") !== "index";
    for (const object of isSorted ? layer.objects.toSorted((a, b) => a.y - b.y) : layer.objects) {
      const { form, line } = object;
      const tile = form === "tile" ? await this.#tileSets.tile(object.gid, line) : undefined;
      const frame = tile ? placeOn(object, tile) : frameOf(object);
      const move: Move = (point) => toScene(frame(point));
      const own = { x: 0, y: 0, w: tile?.picture.width ?? object.w, h: tile?.picture.height ?? object.h };
      const box = boxAround(cornersOf(own).map(move));
      if (isStart(object)) {
        if (this.#start) this.#work.warn(line, "The map has more than one start, and the first is used.");
        this.#start ??= { ...middleOf(box), line };
      } else if (tile) {
        if (!layer.isVisible || !object.isVisible) continue;
        this.#drawn.push(this.#sprites.ofObject(object, tile, layer, origin, level));
        this.#boundTileObject(object, tile, layer, move, box);
      } else if (form === "text") this.#work.warn(line, "Text objects are left out.");
      else if (form === "point") this.#work.warn(line, "Points other than the start are left out.");
      else this.#boundShape(object, layer, toScene);
    }
  }

  #boundShape(object: MapObject, layer: Layer, toScene: Move): void {
    const lineFor = meaningOf(object, layer);
    if (!lineFor) return;
    const bounds = boundsOf(object, toScene, this.#step, this.#work.budget);
    if (bounds.length > 1) {
      this.#work.warn(
        object.line,
        `Polygons, polylines and turned shapes become boxes, in steps of ${this.#step} pixels.`,
      );
    }
    for (const bound of bounds) this.#bounds.push(lineFor(bound));
  }

  #boundTileObject(object: MapObject, tile: Tile, layer: Layer, move: Move, box: Box): void {
    const whole: Shape = { shape: "rectangle", ...box };
    const meant = meaningOf(object, layer)?.(whole);
    if (meant?.kind === "solid") {
      const shapes = this.#shapesOf(tile, move);
      const isWhole =
        shapes.length === 0 && (saysSolid(object.properties) ?? (tile.isSolid || isSolidLayer(layer)));
      for (const shape of isWhole ? [whole] : shapes) this.#bounds.push({ ...meant, ...shape });
    } else if (meant) this.#bounds.push(meant);
  }

  #shapesOf({ shapes }: Tile, move: Move): Shape[] {
    return shapes.flatMap((shape) => boundsOf(shape, move, this.#step, this.#work.budget));
  }

  #addPicture(layer: Layer, picture: Pixels, origin: Point, level: number): void {
    const { part } = layer;
    const { width, height } = picture;
    const key = `${part.text("image")}/${part.text("transparentcolor")}`;
    const name = this.#sprites.named(`picture ${key}`, layer, width * height, part.line, () => picture);
    const places = (repeats: boolean, at: number, side: number, length: number): number[] => {
      const first = at - Math.ceil(at / side) * side;
      return repeats
        ? Array.from({ length: Math.ceil((length - first) / side) }, (_, i) => first + i * side)
        : [at];
    };
    const xs = places(part.flag("repeatx"), origin.x, width, this.#area.w);
    const ys = places(part.flag("repeaty"), origin.y, height, this.#area.h);
    this.#work.budget.spend("pieces", 8 * xs.length * ys.length, part.line);
    for (const y of ys) for (const x of xs) this.#drawn.push({ kind: "sprite", name, x, y, layer: level });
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
