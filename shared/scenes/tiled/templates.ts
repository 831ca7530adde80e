// An object that is placed from a template says only how it differs from it.
import { excerpt } from "../../core/text.ts";
import type { Part } from "../documents/part.ts";
import { inFile, pathFrom, type ReadSibling } from "../siblings.ts";
import { tileOf } from "./cells.ts";
import { readDocument } from "./document.ts";
import { classOf, readObject } from "./map-object.ts";

const SHAPES = ["ellipse", "point", "polygon", "polyline"];

/** Gives the number that the first tile of a tileset has in the map. `entry` names it from the file at `from`. */
type FirstOf = (entry: Part, from: string) => Promise<number>;

export class Templates {
  readonly #read: ReadSibling;
  readonly #firstOf: FirstOf;
  readonly #byPath = new Map<string, Part>();

  constructor(read: ReadSibling, firstOf: FirstOf) {
    this.#read = read;
    this.#firstOf = firstOf;
  }

  /** An object of the file at `from`, with all that its template gives it. */
  async filledIn(object: Part, from: string): Promise<Part> {
    if (object.text("template") === "") return object;
    const path = pathFrom(from, object.text("template"));
    const base = this.#byPath.get(path) ?? (await this.#load(path, object));
    this.#byPath.set(path, base);
    const filled = object
      .over(base)
      .set("class", classOf(object) || classOf(base))
      .set("properties", object.properties().over(base.properties()));
    if (SHAPES.some((shape) => object.get(shape) !== null))
      for (const shape of SHAPES) filled.set(shape, object.get(shape));
    return filled;
  }

  /** The template's object, with its tile numbered as in the map. */
  async #load(path: string, user: Part): Promise<Part> {
    const [bytes, shown] = [await this.#read(path), excerpt(path, 200)];
    if (!bytes) throw user.fault("template", `The template ${shown} is missing.`);
    return inFile(shown, async () => {
      const root = readDocument(bytes, "template");
      const object = root.part("object") ?? root.parts("objects")[0];
      if (!object) throw root.fault("object", "The template has no object.");
      const { gid, form } = readObject(object);
      if (form !== "tile") return object;
      const set = root.part("tileset") ?? root.parts("tilesets")[0];
      if (!set) throw object.fault("gid", "The template shows a tile, and names no tileset.");
      const id = tileOf(gid) - set.whole("firstgid", 1, 1, tileOf(gid));
      return object.set("gid", gid - tileOf(gid) + (await this.#firstOf(set, path)) + id);
    });
  }
}
