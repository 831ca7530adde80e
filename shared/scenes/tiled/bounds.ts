// Gathers a map's bounds, and an account of which things were made solid and which were not.
import { counted, excerpt } from "../../core/text.ts";
import type { SceneDeclaration } from "../files/scene-file.ts";
import { mergeBoxes } from "../merge-boxes.ts";
import { faultInName } from "../names.ts";
import { type Box, moved, type Point, type Shape } from "../shapes.ts";
import { flipsOf, tileOf } from "./cells.ts";
import type { MapObject } from "./map-object.ts";
import { isSolidShape, isSolidTile, solidityOf, solidShapesOf, wayOf } from "./meanings.ts";
import { boundsOf, boxAround, cornersOf, type Move } from "./outlines.ts";
import { eachCell, hasParallax, type Layer, type TiledMap } from "./read-map.ts";
import { flipIn } from "./tile-objects.ts";
import type { Tile, Work } from "./tile-sets.ts";
import { namesWall, saysSolid, soundsSolid } from "./words.ts";

const MOST_NAMED = 8;

const nameAmong = (...texts: string[]): string | undefined =>
  texts.find((text) => faultInName(text) === null);

export class Bounds {
  readonly #map: TiledMap;
  readonly #work: Work;
  /** The height of the steps that stand for a slope. */
  readonly #step: number;
  readonly #lines: SceneDeclaration[] = [];
  /** Those that come from tiles. They have no ids, so neighbours can be merged. */
  readonly #solids: Shape[] = [];
  readonly #solidTiles = new Map<Layer, number>();
  readonly #solidObjects = new Map<Layer, MapObject[]>();
  readonly #openShapes = new Map<Layer, MapObject[]>();

  constructor(map: TiledMap, work: Work) {
    this.#map = map;
    this.#work = work;
    this.#step = Math.max(4, Math.round(Math.min(map.cellW, map.cellH) / 4));
  }

  /** What has parallax is not where it is drawn, so its tiles stop nobody. */
  addTiles(layer: Layer, tiles: Map<number, Tile>, origin: Point): void {
    const solidity = solidityOf(layer);
    if (solidity === false || hasParallax(layer)) return;
    const { cellW, cellH } = this.#map;
    const solids = new Map<number, Shape[]>();
    eachCell(layer, (gid, column, row) => {
      const shapes = solids.get(gid) ?? this.#solidsOfCell(tiles.get(tileOf(gid)) as Tile, gid, solidity);
      solids.set(gid, shapes);
      if (shapes.length === 0) return;
      this.#work.budget.spend("boxes", shapes.length, layer.part.line);
      const corner = { x: origin.x + column * cellW, y: origin.y + row * cellH };
      for (const shape of shapes) this.#solids.push({ ...shape, ...moved(shape, corner) });
      this.#solidTiles.set(layer, (this.#solidTiles.get(layer) ?? 0) + 1);
    });
  }

  addShape(object: MapObject, layer: Layer, toScene: Move): void {
    const { name, className, line } = object;
    const way = wayOf(object, this.#work);
    const bounds = boundsOf(object, toScene, this.#step, this.#work.budget);
    if (!way && !isSolidShape(object, layer)) return this.#addMark(object, layer, bounds);
    if (bounds.length > 1) {
      const steps = `in steps of ${this.#step} pixels`;
      this.#work.warn(line, `Polygons, polylines and turned shapes become boxes, ${steps}.`);
    }
    const id = nameAmong(name, className);
    for (const bound of bounds) this.#lines.push(way ? way(bound) : { kind: "solid", id, ...bound });
    if (!way) noteIn(this.#solidObjects, layer, object);
  }

  /** `move` takes the tile's own pixels to the scene, and `box` is around them there. */
  addTileObject(object: MapObject, tile: Tile, layer: Layer, move: Move, box: Box): void {
    if (hasParallax(layer)) return;
    const { name, className, properties } = object;
    const whole: Shape = { shape: "rectangle", ...box };
    const way = wayOf(object, this.#work);
    if (way) return void this.#lines.push(way(whole));
    const byClass = soundsSolid(className) === false ? false : undefined;
    const isSolid =
      saysSolid(properties) ?? byClass ?? solidityOf(layer) ?? (namesWall(className) || undefined);
    if (isSolid === false) return;
    const shapes = this.#shapesOf(tile, move);
    if (shapes.length === 0 && isSolid) shapes.push(whole);
    for (const shape of shapes) this.#lines.push({ kind: "solid", id: nameAmong(name, className), ...shape });
    if (shapes.length > 0) noteIn(this.#solidObjects, layer, object);
  }

  get lines(): SceneDeclaration[] {
    const rectangle = this.#solids.filter(({ shape }) => shape === "rectangle");
    const ellipse = this.#solids.filter(({ shape }) => shape === "ellipse");
    const merged = mergeBoxes(rectangle).map((box): Shape => ({ ...box, shape: "rectangle" }));
    const solids = [...merged, ...ellipse].map((shape): SceneDeclaration => ({ kind: "solid", ...shape }));
    return [...this.#lines, ...solids];
  }

  get notes(): string[] {
    const where = ({ name }: Layer): string => `in the layer "${excerpt(name)}"`;
    const solid = [
      ...Array.from(
        this.#solidTiles,
        ([layer, count]) => `Solid ${where(layer)}: ${counted(count, "tile")}.`,
      ),
      ...Array.from(this.#solidObjects, ([layer, objects]) => `Solid ${where(layer)}: ${listOf(objects)}.`),
    ];
    return [
      ...(solid.length > 0 ? solid : ["Nothing is solid."]),
      ...Array.from(this.#openShapes, ([layer, shapes]) => `Not solid ${where(layer)}: ${listOf(shapes)}.`),
    ];
  }

  /** A game's code can find it by its class, or else by its name. */
  #addMark(object: MapObject, layer: Layer, bounds: Shape[]): void {
    noteIn(this.#openShapes, layer, object);
    const [name, [first]] = [nameAmong(object.className, object.name), bounds];
    if (name === undefined || !first) return;
    this.#lines.push({ kind: "mark", name, shape: first.shape, ...boxAround(bounds.flatMap(cornersOf)) });
  }

  #solidsOfCell(tile: Tile, gid: number, isLayerSolid: boolean | undefined): Shape[] {
    const { cellW, cellH } = this.#map;
    const { picture, offset } = tile;
    const flip = flipIn(picture, flipsOf(gid));
    const top = offset.y + cellH - (flipsOf(gid).includes("d") ? picture.width : picture.height);
    const shapes = this.#shapesOf(tile, (point) => ({ x: flip(point).x + offset.x, y: flip(point).y + top }));
    const isWhole = shapes.length === 0 && (isLayerSolid || isSolidTile(tile));
    return isWhole ? [{ shape: "rectangle", x: 0, y: 0, w: cellW, h: cellH }] : shapes;
  }

  #shapesOf(tile: Tile, move: Move): Shape[] {
    return solidShapesOf(tile).flatMap((shape) => boundsOf(shape, move, this.#step, this.#work.budget));
  }
}

function noteIn(lists: Map<Layer, MapObject[]>, layer: Layer, object: MapObject): void {
  const list = lists.get(layer) ?? [];
  lists.set(layer, list);
  list.push(object);
}

/** `3 objects, called crate, gate (wall)`. */
function listOf(objects: MapObject[]): string {
  const labels = objects.map(({ name, className }) =>
    name && className ? `${excerpt(name)} (${excerpt(className)})` : excerpt(name || className),
  );
  const named = [...new Set(labels)].filter(Boolean).slice(0, MOST_NAMED).join(", ");
  return counted(objects.length, "object") + (named && `, called ${named}`);
}
