// The colours of a model, from the MTL files that it names.
import { Refusal } from "../../core/refusal.ts";
import { excerpt } from "../../core/text.ts";
import { remarkText } from "../files/lines.ts";
import { type Pixels, readPng } from "../png.ts";
import { pathFrom, type ReadSibling } from "../siblings.ts";
import type { Model, Vector } from "./obj-file.ts";
import { numbersIn, readStatements } from "./statements.ts";

const MOST_TEXTURE_PIXELS = 134_217_728;

export interface Material {
  /** `Kd`: red, green and blue from 0 to 1. */
  colour?: Vector;
  /** `map_Kd`, which the colour multiplies. */
  texture?: Pixels;
}

/** A model has its shape without them, so whatever is wrong is only a warning. */
export async function readMaterials(
  model: Model,
  read: ReadSibling,
): Promise<{ materials: Map<string, Material>; warnings: string[] }> {
  const materials = new Map<string, Material>();
  const warnings: string[] = [];
  /** The materials that use each picture. */
  const textured = new Map<string, Material[]>();
  const used = new Set(model.triangles.map(({ material }) => material));

  for (const { line, text } of new Map(model.libraries.map((library) => [library.text, library])).values()) {
    // A line can name several files, and a file's name can have spaces.
    for (const path of text.split(/(?<=\.mtl) /i).map((named) => pathFrom("", named))) {
      const bytes = await read(path);
      if (!bytes?.length)
        warnings.push(
          remarkText({
            line,
            message: `${excerpt(path, 200)} is ${bytes ? "empty" : "missing"}, so its colours are grey.`,
          }),
        );
      let material: Material = {};
      let isUsed = false;
      const errors = readStatements(bytes ?? new Uint8Array(), (keyword, words) => {
        if (keyword === "newmtl") {
          materials.set(words.join(" "), (material = {}));
          isUsed = used.has(words.join(" "));
        } else if (keyword === "kd") {
          const [r = 0, g = r, b = r] = numbersIn(words, [1, 3], "Kd r g b");
          material.colour = [r, g, b];
        } else if (keyword === "map_kd" && isUsed) {
          const picture = pathFrom(path, words[0]?.startsWith("-") ? (words.at(-1) ?? "") : words.join(" "));
          textured.set(picture, [...(textured.get(picture) ?? []), material]);
        }
      });
      warnings.push(...errors.map((error) => `${excerpt(path, 200)}, ${remarkText(error)}`));
    }
  }

  let pixels = 0;
  for (const [path, users] of textured) {
    const texture =
      pixels < MOST_TEXTURE_PIXELS ? await textureAt(path, read) : "The others have too many pixels.";
    if (typeof texture === "string")
      warnings.push(`The texture ${excerpt(path, 200)} is left out. ${texture}`);
    else {
      pixels += texture.width * texture.height;
      for (const material of users) material.texture = texture;
    }
  }
  return { materials, warnings };
}

/** Or why not. */
async function textureAt(path: string, read: ReadSibling): Promise<Pixels | string> {
  const bytes = await read(path);
  try {
    return bytes ? readPng(bytes) : "It is missing.";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
