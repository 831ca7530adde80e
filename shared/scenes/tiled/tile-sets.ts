// Finds the picture and the shapes of each tile. Only the pictures that a map uses are read.
import { hasPngSignature } from "fast-png";
import { excerpt } from "../../core/text.ts";
import { LARGEST_PICTURE } from "../assets.ts";
import { type Pixels, pngSize, readPng } from "../png.ts";
import type { Point } from "../shapes.ts";
import { inFile, pathFrom, type ReadSibling, refusalAt } from "../siblings.ts";
import type { Budget } from "./budget.ts";
import { tileOf } from "./cells.ts";
import { readDocument } from "./document.ts";
import { type MapObject, readObject } from "./map-object.ts";
import type { Part } from "./part.ts";
import { chequer, cropped, withClearColour } from "./pictures.ts";

export interface Tile {
  picture: Pixels;
  /** How far from its place it is drawn. */
  offset: Point;
  /** The point of it that a tile object's position names, as shares of its width and height. */
  anchor: Point;
  /** What Tiled's collision editor has drawn on it. */
  shapes: MapObject[];
  isSolid: boolean;
}

interface TileSet {
  first: number;
  /** Its own file, or nothing for one inside the map. */
  path: string;
  part: Part;
  tiles: Map<number, Part>;
}

/** What every step of an import shares. */
export interface Work {
  read: ReadSibling;
  budget: Budget;
  /** A warning with the same words as an earlier one is dropped. */
  warn(line: number, message: string): void;
}

export function saysSolid(properties: Part): boolean | undefined {
  const name = ["solid", "collides"].find((each) => properties.get(each) !== null);
  return name === undefined ? undefined : properties.get(name) === true || properties.get(name) === "true";
}

const within = <T>(path: string, read: () => T | Promise<T>): Promise<T> =>
  path === "" ? Promise.resolve().then(read) : inFile(excerpt(path, 200), read);

export class TileSets {
  readonly #work: Work;
  readonly #sets: TileSet[] = [];
  readonly #tiles = new Map<number, Tile>();
  readonly #pictures = new Map<string, Pixels | null>();

  private constructor(work: Work) {
    this.#work = work;
  }

  static async of(map: Part, work: Work): Promise<TileSets> {
    const found = new TileSets(work);
    const files = new Map<string, Omit<TileSet, "first">>();
    for (const entry of map.parts("tilesets")) {
      const path = pathFrom("", entry.text("source"));
      const set = files.get(path) ?? (await found.#readSet(entry, path));
      if (path !== "") files.set(path, set);
      found.#sets.push({ ...set, first: entry.whole("firstgid", undefined, 1, tileOf(-1)) });
    }
    found.#sets.sort((a, b) => a.first - b.first);
    return found;
  }

  /** `line` is where the map uses it. */
  async tile(gid: number, line: number): Promise<Tile> {
    const number = tileOf(gid);
    const known = this.#tiles.get(number);
    if (known) return known;
    const set = this.#sets.findLast(({ first }) => first <= number);
    const tile = set && (await within(set.path, () => this.#cut(set, number - set.first, line)));
    if (!tile) throw refusalAt(line, `Tile ${number} is in none of the map's tilesets.`);
    this.#tiles.set(number, tile);
    return tile;
  }

  /** The picture that a tileset, a tile or an image layer names, or `null` and a warning if its file is missing. */
  async picture(owner: Part, from: string, line: number): Promise<Pixels | null> {
    const path = pathFrom(from, owner.text("image"));
    const clear = owner.colour("transparentcolor");
    const key = `${clear?.join()}/${path}`;
    const known = this.#pictures.get(key);
    if (known !== undefined) return known;
    const bytes = await this.#work.read(path);
    const shown = excerpt(path, 200);
    let picture: Pixels | null = null;
    if (!bytes) this.#work.warn(line, `The picture ${shown} is missing, so a chequer stands for it.`);
    else if (!hasPngSignature(bytes))
      throw owner.fault("image", `${shown} is not a PNG, and only those are supported.`);
    else {
      const { width, height } = await inFile(shown, () => pngSize(bytes));
      this.#work.budget.spend("read", width * height, owner.lineOf("image"));
      picture = await inFile(shown, () => readPng(bytes));
    }
    if (picture && clear) picture = withClearColour(picture, clear);
    this.#pictures.set(key, picture);
    return picture;
  }

  async #readSet(entry: Part, path: string): Promise<Omit<TileSet, "first">> {
    const bytes = path === "" ? undefined : await this.#work.read(path);
    if (bytes === null) throw entry.fault("source", `The tileset ${excerpt(path, 200)} is missing.`);
    return within(path, () => {
      const part = bytes ? readDocument(bytes, "tileset") : entry;
      if (part.word("tilerendersize") === "grid") {
        throw part.fault("tilerendersize", 'The tile render size "Map Grid Size" is not supported.');
      }
      return { path, part, tiles: new Map(part.parts("tiles").map((tile) => [tile.whole("id"), tile])) };
    });
  }

  async #cut(set: TileSet, id: number, line: number): Promise<Tile | undefined> {
    const own = set.tiles.get(id);
    const frame = own?.parts("animation")[0]?.whole("tileid");
    if (frame !== undefined) this.#work.warn(line, "Animated tiles stand still at their first frame.");
    const picture = await (set.part.text("image") === ""
      ? this.#fromCollection(set, frame ?? id, line)
      : this.#fromSheet(set, frame ?? id, line));
    if (!picture) return undefined;
    const offset = set.part.part("tileoffset");
    const alignment = set.part.word("objectalignment").replace(/^(?:unspecified)?$/, "bottomleft");
    const share = (least: string, most: string): number =>
      alignment.includes(least) ? 0 : alignment.includes(most) ? 1 : 0.5;
    return {
      picture,
      offset: { x: Math.round(offset?.number("x", 0) ?? 0), y: Math.round(offset?.number("y", 0) ?? 0) },
      anchor: { x: share("left", "right"), y: share("top", "bottom") },
      shapes: own?.part("objectgroup")?.parts("objects").map(readObject) ?? [],
      isSolid: (own && saysSolid(own.properties())) ?? false,
    };
  }

  async #fromSheet({ part, path }: TileSet, id: number, line: number): Promise<Pixels | undefined> {
    const [w, h] = [sideOf(part, "tilewidth"), sideOf(part, "tileheight")];
    const [margin, spacing] = [part.whole("margin", 0), part.whole("spacing", 0)];
    const sheet = await this.picture(part, path, line);
    this.#work.budget.spend("drawn", w * h, part.line);
    if (!sheet) return chequer(w, h);
    // Like Tiled, this goes by the picture as it is now, and not by the columns that the file states.
    const fit = (length: number, side: number): number =>
      Math.floor((length - margin + spacing) / (side + spacing));
    const columns = fit(sheet.width, w);
    if (columns < 1 || id >= columns * fit(sheet.height, h)) return undefined;
    const [x, y] = [
      margin + (id % columns) * (w + spacing),
      margin + Math.floor(id / columns) * (h + spacing),
    ];
    return cropped(sheet, { x, y, w, h });
  }

  async #fromCollection({ tiles, path }: TileSet, id: number, line: number): Promise<Pixels | undefined> {
    const part = tiles.get(id);
    if (!part || part.text("image") === "") return undefined;
    const picture = await this.picture(part, path, line);
    const w = sideOf(part, "width", picture?.width ?? sideOf(part, "imagewidth", 16));
    const h = sideOf(part, "height", picture?.height ?? sideOf(part, "imageheight", 16));
    this.#work.budget.spend("drawn", w * h, part.line);
    return picture ? cropped(picture, { x: part.whole("x", 0), y: part.whole("y", 0), w, h }) : chequer(w, h);
  }
}

const sideOf = (part: Part, name: string, otherwise?: number): number =>
  part.whole(name, otherwise, 1, LARGEST_PICTURE);
