// Finds the picture and the shapes of each tile. Only the pictures that a map uses are read.
import { hasPngSignature } from "fast-png";
import { excerpt } from "../../core/text.ts";
import { LARGEST_PICTURE } from "../assets.ts";
import { MOST_FRAMES } from "../files/animations-file.ts";
import { type Pixels, pngSize, readPng } from "../png.ts";
import type { Point } from "../shapes.ts";
import { inFile, pathFrom, type ReadSibling } from "../siblings.ts";
import type { Budget } from "./budget.ts";
import { tileOf } from "./cells.ts";
import { readDocument } from "./document.ts";
import { classOf, type MapObject, readObject } from "./map-object.ts";
import { Part } from "../documents/part.ts";
import { chequer, cropped, stretched, withClearColour } from "../pixels.ts";
import type { TiledMap } from "./read-map.ts";
import { Templates } from "./templates.ts";

export interface Frame {
  picture: Pixels;
  ms: number;
}

export interface Tile {
  /** An animated tile's is its first frame. */
  picture: Pixels;
  /** Two or more, all of one size, if it is animated. */
  frames?: Frame[] | undefined;
  /** How far from its place it is drawn. */
  offset: Point;
  /** The point of it that a tile object's position names, as shares of its width and height. */
  anchor: Point;
  /** What Tiled's collision editor has drawn on it. */
  shapes: MapObject[];
  className: string;
  properties: Part;
  /** No tileset has it, as when one has shrunk since the map was drawn. It is a chequer. */
  isStale?: true;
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

/** In one tileset. */
const MOST_TILES = 1 << 20;

const within = <T>(path: string, read: () => T | Promise<T>): Promise<T> =>
  path === "" ? Promise.resolve().then(read) : inFile(excerpt(path, 200), read);

export class TileSets {
  readonly #work: Work;
  readonly #stale: Tile;
  readonly #templates: Templates;
  readonly #sets: TileSet[] = [];
  readonly #tiles = new Map<number, Tile>();
  readonly #pictures = new Map<string, Pixels | null>();

  private constructor({ cellW, cellH }: TiledMap, work: Work) {
    this.#work = work;
    this.#templates = new Templates(work.read, (entry, from) => this.#firstOf(entry, from));
    let picture: Pixels | undefined;
    this.#stale = {
      get picture() {
        return (picture ??= chequer(cellW, cellH));
      },
      offset: { x: 0, y: 0 },
      anchor: { x: 0, y: 1 },
      shapes: [],
      className: "",
      properties: new Part(0),
      isStale: true,
    };
  }

  static async of(map: TiledMap, work: Work): Promise<TileSets> {
    const found = new TileSets(map, work);
    const files = new Map<string, Omit<TileSet, "first">>();
    for (const entry of map.root.parts("tilesets")) {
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
    this.#tiles.set(number, tile ?? this.#stale);
    return tile ?? this.#stale;
  }

  /** One of the map's objects, with what it inherits from its template, and then from its tile. */
  async object(part: Part): Promise<MapObject> {
    const object = readObject(await this.#templates.filledIn(part, ""));
    if (object.form !== "tile") return object;
    const { className, properties } = await this.tile(object.gid, object.line);
    return {
      ...object,
      className: object.className || className,
      properties: object.properties.over(properties),
    };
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

  /** A template's tileset need not be among the map's. It then gets numbers far above theirs. */
  async #firstOf(entry: Part, from: string): Promise<number> {
    const path = pathFrom(from, entry.text("source"));
    const known = this.#sets.find((set) => set.path === path);
    if (known) return known.first;
    const first = (this.#sets.at(-1)?.first ?? 1) + MOST_TILES;
    this.#sets.push({ ...(await this.#readSet(entry, path)), first });
    return first;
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
    const frames = await this.#framesOf(set, id, line);
    const picture = frames?.[0]?.picture ?? (await this.#pictureOf(set, id, line));
    if (!picture) return undefined;
    const shapes: MapObject[] = [];
    for (const shape of own?.part("objectgroup")?.parts("objects") ?? [])
      shapes.push(readObject(await this.#templates.filledIn(shape, set.path)));
    const offset = set.part.part("tileoffset");
    const alignment = set.part.word("objectalignment").replace(/^(?:unspecified)?$/, "bottomleft");
    const share = (least: string, most: string): number =>
      alignment.includes(least) ? 0 : alignment.includes(most) ? 1 : 0.5;
    return {
      picture,
      frames: frames && frames.length > 1 ? frames : undefined,
      offset: { x: Math.round(offset?.number("x", 0) ?? 0), y: Math.round(offset?.number("y", 0) ?? 0) },
      anchor: { x: share("left", "right"), y: share("top", "bottom") },
      shapes,
      className: own ? classOf(own) : "",
      properties: own?.properties() ?? new Part(line),
    };
  }

  /** As in Tiled, each frame is stretched to the size of the tile that is animated. */
  async #framesOf(set: TileSet, id: number, line: number): Promise<Frame[] | undefined> {
    const tile = set.tiles.get(id);
    const listed = tile?.parts("animation") ?? [];
    const own = listed.length > 0 ? await this.#pictureOf(set, id, line) : undefined;
    if (!tile || !own) return undefined;
    if (listed.length > MOST_FRAMES)
      throw tile.fault("animation", `An animated tile can have at most ${MOST_FRAMES} frames.`);
    const { width, height } = own;
    const pictures = new Map<number, Pixels>();
    const frames: Frame[] = [];
    for (const frame of listed) {
      const [shown, ms] = [frame.whole("tileid"), frame.whole("duration", 0)];
      if (!pictures.has(shown)) {
        this.#work.budget.spend("drawn", width * height, frame.line);
        const found = await this.#pictureOf(set, shown, line);
        if (!found)
          this.#work.warn(
            line,
            `A frame of an animated tile is not in its tileset, so a chequer stands for it.`,
          );
        pictures.set(shown, found ? stretched(found, width, height) : chequer(width, height));
      }
      if (ms > 0) frames.push({ picture: pictures.get(shown) as Pixels, ms });
    }
    return frames;
  }

  #pictureOf(set: TileSet, id: number, line: number): Promise<Pixels | undefined> {
    return set.part.text("image") === ""
      ? this.#fromCollection(set, id, line)
      : this.#fromSheet(set, id, line);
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
