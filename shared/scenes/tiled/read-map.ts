// A map as its own file describes it. That is enough to count it; drawing it needs its tilesets too.
import { excerpt } from "../../core/text.ts";
import { LARGEST_PICTURE } from "../assets.ts";
import type { Box, Point } from "../shapes.ts";
import { readCells, tileOf } from "./cells.ts";
import { readDocument } from "./document.ts";
import type { Part } from "../documents/part.ts";

/** In all of a map's layers together. */
export const MOST_CELLS = 4_194_304;
/** Tiled sizes an infinite map by whole chunks of this many cells a side. */
const CHUNK = 16;

/** What a layer takes from the groups that it is in, as well as from itself. */
interface Setting {
  offset: Point;
  opacity: number;
  isVisible: boolean;
  /** Red, green, blue and alpha from 0 to 1, by which its pixels are multiplied. */
  tint: readonly number[];
  parallax: Point;
  /** The layer, and then its groups from the innermost. */
  lineage: readonly Part[];
}

/** Its box is in cells. */
export interface Chunk extends Box {
  cells: Uint32Array;
}

type Content =
  | { kind: "tiles"; chunks: Chunk[] }
  | { kind: "objects"; objects: Part[] }
  | { kind: "picture" };

export type Layer<Kind extends Content["kind"] = Content["kind"]> = Setting & {
  name: string;
  part: Part;
} & Extract<Content, { kind: Kind }>;

export interface TiledMap {
  root: Part;
  /** In cells. An infinite map's can start anywhere. */
  area: Box;
  cellW: number;
  cellH: number;
  /** From the lowest, with groups dissolved. */
  layers: Layer[];
}

/** Throws a `Refusal` that names the line. */
export function readTiledMap(bytes: Uint8Array): TiledMap {
  const root = readDocument(bytes, "map");
  const orientation = root.word("orientation") || "orthogonal";
  if (orientation !== "orthogonal") {
    throw root.fault(
      "orientation",
      `The map is ${excerpt(orientation)}, and only orthogonal maps are supported.`,
    );
  }
  const isInfinite = root.flag("infinite");
  const [w, h] = [
    root.whole("width", isInfinite ? 0 : undefined),
    root.whole("height", isInfinite ? 0 : undefined),
  ];
  if (!isInfinite && w * h === 0) throw root.fault("width", "The map has no width or no height.");
  const [cellW, cellH] = ["tilewidth", "tileheight"].map((name) =>
    root.whole(name, undefined, 1, LARGEST_PICTURE),
  ) as [number, number];

  let cellsLeft = MOST_CELLS;
  function chunksOf(layer: Part): Chunk[] {
    const data = layer.get("data") ?? [];
    const isBare = typeof data === "string" ? data.trim() === "" : Array.isArray(data) && data.length === 0;
    const isChunked = layer.get("chunks") !== null || (isInfinite && isBare);
    return (isChunked ? layer.parts("chunks") : [layer]).map((chunk) => {
      const [x = 0, y = 0] = ["x", "y"].map((name) => chunk.whole(name, 0, -MOST_CELLS, MOST_CELLS));
      const size = { w: chunk.whole("width", w), h: chunk.whole("height", h) };
      if ((cellsLeft -= size.w * size.h) < 0) {
        throw chunk.fault("width", `A map's layers can have at most ${MOST_CELLS} cells in all.`);
      }
      return { x, y, ...size, cells: readCells(layer, chunk, size.w * size.h) };
    });
  }
  function layersIn(group: Part, outer: Setting): Layer[] {
    return group.parts("layers").flatMap((part): Layer | Layer[] => {
      const [type, setting] = [part.word("type"), settingOf(part, outer)];
      const layer = { ...setting, name: part.text("name"), part };
      if (type === "group") return layersIn(part, setting);
      if (type === "tilelayer") return { ...layer, kind: "tiles", chunks: chunksOf(part) };
      if (type === "imagelayer") return { ...layer, kind: "picture" };
      if (type === "objectgroup") return { ...layer, kind: "objects", objects: part.parts("objects") };
      if (type === "") throw part.fault("type", 'The layer has no "type".');
      throw part.fault("type", `Layers of the type "${excerpt(type)}" are not supported.`);
    });
  }
  const layers = layersIn(root, {
    offset: { x: 0, y: 0 },
    opacity: 1,
    isVisible: true,
    tint: [1, 1, 1, 1],
    parallax: { x: 1, y: 1 },
    lineage: [],
  });
  return { root, area: isInfinite ? usedArea(layers) : { x: 0, y: 0, w, h }, cellW, cellH, layers };
}

function settingOf(layer: Part, outer: Setting): Setting {
  const mode = layer.word("mode") || "normal";
  if (mode !== "normal") throw layer.fault("mode", `The blend mode "${excerpt(mode)}" is not supported.`);
  const tint = layer.colour("tintcolor");
  return {
    offset: {
      x: outer.offset.x + layer.number("offsetx", 0),
      y: outer.offset.y + layer.number("offsety", 0),
    },
    opacity: outer.opacity * layer.number("opacity", 1, 0, 1),
    isVisible: layer.flag("visible", true) && outer.isVisible,
    tint: outer.tint.map((share, i) => (share * (tint?.[i] ?? 255)) / 255),
    parallax: {
      x: outer.parallax.x * layer.number("parallaxx", 1),
      y: outer.parallax.y * layer.number("parallaxy", 1),
    },
    lineage: [layer, ...outer.lineage],
  };
}

export const hasParallax = ({ parallax }: Layer): boolean => parallax.x !== 1 || parallax.y !== 1;

/** Visits the cells that are not empty. */
export function eachCell(layer: Layer, visit: (gid: number, column: number, row: number) => void): void {
  for (const { x, y, w, cells } of layer.kind === "tiles" ? layer.chunks : []) {
    cells.forEach((gid, i) => tileOf(gid) !== 0 && visit(gid, x + (i % w), y + Math.floor(i / w)));
  }
}

function usedArea(layers: Layer[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const layer of layers) {
    eachCell(layer, (_, column, row) => {
      [left, right] = [Math.min(left, column), Math.max(right, column)];
      [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    });
  }
  if (left === Infinity) return { x: 0, y: 0, w: CHUNK, h: CHUNK };
  const start = (cell: number): number => Math.floor(cell / CHUNK) * CHUNK;
  const [x, y] = [start(left), start(top)];
  return { x, y, w: start(right) + CHUNK - x, h: start(bottom) + CHUNK - y };
}

export function countsOf({ area, layers }: TiledMap): Record<string, number> {
  let [tiles, objects] = [0, 0];
  for (const layer of layers) {
    eachCell(layer, () => tiles++);
    if (layer.kind === "objects") objects += layer.objects.length;
  }
  return { width: area.w, height: area.h, layers: layers.length, tiles, objects };
}
