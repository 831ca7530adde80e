// Wavefront OBJ.
import { counted, excerpt } from "../../core/text.ts";
import { BadLine, type Remark } from "../files/lines.ts";
import { numbersIn, readStatements } from "./statements.ts";

export type Vector = readonly [x: number, y: number, z: number];

/** Places in the model's lists, from 0. */
export interface Corner {
  vertex: number;
  texCoord?: number;
  normal?: number;
}

export interface Triangle {
  corners: [Corner, Corner, Corner];
  material: string | undefined;
}

export interface Model {
  vertices: Vector[];
  normals: Vector[];
  texCoords: (readonly [u: number, v: number])[];
  triangles: Triangle[];
  /** What each `mtllib` line names. */
  libraries: { line: number; text: string }[];
  errors: Remark[];
}

const LISTS = [
  { field: "vertex", list: "vertices", one: "vertex", many: "vertices" },
  { field: "texCoord", list: "texCoords", one: "texture coordinate", many: undefined },
  { field: "normal", list: "normals", one: "normal", many: undefined },
] as const;

/** Never throws: a line that cannot be read is named in the model's `errors`. */
export function readObj(bytes: Uint8Array): Model {
  const model: Model = { vertices: [], normals: [], texCoords: [], triangles: [], libraries: [], errors: [] };
  const faces: { corners: Corner[]; material: string | undefined; line: number }[] = [];
  let material: string | undefined;
  /** A bad line keeps its place, so that the faces after it are not blamed too. */
  function add<Item>(list: Item[], spare: Item, read: () => Item): void {
    list.push(spare);
    list[list.length - 1] = read();
  }
  const vector = ([x = 0, y = 0, z = 0]: number[]): Vector => [x, y, z];
  const errors = readStatements(bytes, (keyword, words, line) => {
    // A vertex's fourth number is a weight, which only curves use. Some programs add a colour.
    if (keyword === "v")
      add(model.vertices, [0, 0, 0], () => vector(numbersIn(words, [3, 4, 6, 7], "v x y z")));
    else if (keyword === "vn") add(model.normals, [0, 0, 0], () => vector(numbersIn(words, [3], "vn x y z")));
    else if (keyword === "vt") {
      add(model.texCoords, [0, 0], () => {
        const [u = 0, v = 0] = numbersIn(words, [1, 2, 3], "vt u v");
        return [u, v] as const;
      });
    } else if (keyword === "f") {
      if (words.length < 3)
        throw new BadLine(`A face needs at least 3 corners, and this has ${words.length}.`);
      faces.push({ corners: words.map((word) => cornerOf(word, model)), material, line });
    } else if (keyword === "usemtl") material = words.join(" ");
    else if (keyword === "mtllib" && words.length > 0) model.libraries.push({ line, text: words.join(" ") });
  });

  // A face may come before its vertices.
  for (const { corners, line, ...face } of faces) {
    const message = faultIn(corners, model);
    if (message) errors.push({ line, message });
    for (let i = 2; !message && i < corners.length; i++) {
      model.triangles.push({
        corners: [corners[0], corners[i - 1], corners[i]] as Triangle["corners"],
        ...face,
      });
    }
  }
  if (model.vertices.length === 0 && errors.length === 0) {
    errors.push({ line: 1, message: "This is not an OBJ model: it has no vertices." });
  }
  model.errors = errors.sort((a, b) => a.line - b.line).slice(0, 100);
  return model;
}

function cornerOf(word: string, model: Model): Corner {
  const [whole, ...indices] = /^([+-]?\d+)(?:\/([+-]?\d+)?(?:\/([+-]?\d+)?)?)?$/.exec(word) ?? [];
  if (!whole) throw new BadLine(`A corner should read v, v/vt, v//vn or v/vt/vn, not "${excerpt(word)}".`);
  const corner: Corner = { vertex: 0 };
  for (const [i, { field, list, one, many }] of LISTS.entries()) {
    if (indices[i] === undefined) continue;
    const [index, count] = [Number(indices[i]), model[list].length];
    if (index === 0) throw new BadLine(`There is no ${one} 0: they are numbered from 1.`);
    if (-index > count) {
      throw new BadLine(`There is no ${one} ${index}: the file has ${counted(count, one, many)} so far.`);
    }
    corner[field] = index < 0 ? count + index : index - 1;
  }
  return corner;
}

function faultIn(corners: Corner[], model: Model): string | null {
  for (const { field, list, one, many } of LISTS) {
    const count = model[list].length;
    const index = corners.find((corner) => (corner[field] ?? -1) >= count)?.[field];
    if (index !== undefined)
      return `There is no ${one} ${index + 1}: the file has ${counted(count, one, many)}.`;
  }
  return null;
}
