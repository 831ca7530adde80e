import { remarkText } from "../../../../shared/scenes/files/lines.ts";
import {
  drawFacings,
  FACING_ANIMATIONS,
  USUAL_FACING_SIDE,
} from "../../../../shared/scenes/models/facings.ts";
import { readMaterials } from "../../../../shared/scenes/models/materials.ts";
import { readObj } from "../../../../shared/scenes/models/obj-file.ts";
import { writePng } from "../../../../shared/scenes/png.ts";
import { inFile } from "../../../../shared/scenes/siblings.ts";
import { Failure } from "../../../base/failure.ts";
import { readWhole } from "../../../base/terminal/files.ts";
import type { ConvertFlags, Inspector } from "../../../base/terminal/inspector.ts";
import { showProgress, warn } from "../../../base/terminal/output.ts";
import { MOST_SOURCE_BYTES, siblingsOf } from "./siblings.ts";
import { spriteFolderFor, writeSprite } from "./sprite-folder.ts";

export const modelInspector: Inspector = {
  kind: "obj",
  claims: ({ path, head, isFolder }) =>
    !isFolder && (/\.obj$/i.test(path) || /^v(?:[ \t]+-?[\d.][\d.e+-]*){3}/m.test(head)),
  async inspect(path) {
    const model = readObj(await readWhole(path, MOST_SOURCE_BYTES));
    const { vertices, normals, triangles, errors } = model;
    return {
      kind: "obj",
      counts: { vertices: vertices.length, normals: normals.length, triangles: triangles.length },
      warnings: (await readMaterials(model, siblingsOf(path))).warnings,
      errors: errors.map(remarkText),
    };
  },
  convert: convertModel,
};

async function convertModel(
  from: string,
  to: string,
  { force, size = USUAL_FACING_SIDE }: ConvertFlags,
): Promise<void> {
  const folder = await spriteFolderFor(to, from);
  const model = readObj(await readWhole(from, MOST_SOURCE_BYTES));
  if (model.errors[0]) throw new Failure(`${from}: ${remarkText(model.errors[0])}`);
  const { materials, warnings } = await readMaterials(model, siblingsOf(from));
  for (const warning of warnings) warn(`${from}: ${warning}`);
  showProgress("Drawing the model…");
  const frames = await inFile(from, () => drawFacings(model, materials, size)).finally(() =>
    showProgress(""),
  );

  const files = new Map<string, Uint8Array | string>(frames.map((frame, i) => [`${i}.png`, writePng(frame)]));
  files.set("animations.txt", FACING_ANIMATIONS);
  await writeSprite(folder, files, `eight facings of ${size}×${size}`, force);
}
