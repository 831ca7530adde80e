import { basename, extname, parse, resolve } from "node:path";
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
import { BadUsage } from "../../../base/terminal/bad-usage.ts";
import { readWhole } from "../../../base/terminal/files.ts";
import type { ConvertFlags, Inspector } from "../../../base/terminal/inspector.ts";
import { printLines, showProgress, warn } from "../../../base/terminal/output.ts";
import { writeMade } from "./made-files.ts";
import { isCalled, pathIn } from "./scene-folder.ts";
import { MOST_SOURCE_BYTES, siblingsOf } from "./siblings.ts";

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

/** `to` is the animated sprite's own folder, or a tree's `AnimatedSprites`. */
async function convertModel(
  from: string,
  to: string,
  { force, size = USUAL_FACING_SIDE }: ConvertFlags,
): Promise<void> {
  if (/^\.(?:txt|id|mbf|png|obj)$/i.test(extname(to))) {
    throw new BadUsage(`An animated sprite is a folder of frames. Give a folder for ${to}.`);
  }
  const model = readObj(await readWhole(from, MOST_SOURCE_BYTES));
  if (model.errors[0]) throw new Failure(`${from}: ${remarkText(model.errors[0])}`);
  const { materials, warnings } = await readMaterials(model, siblingsOf(from));
  for (const warning of warnings) warn(`${from}: ${warning}`);
  showProgress("Drawing the model…");
  const frames = await inFile(from, () => drawFacings(model, materials, size)).finally(() =>
    showProgress(""),
  );

  const folder = isCalled(to, "AnimatedSprites") ? await pathIn(to, parse(from).name) : to;
  const files = new Map<string, Uint8Array | string>(frames.map((frame, i) => [`${i}.png`, writePng(frame)]));
  await writeMade(folder, files.set("animations.txt", FACING_ANIMATIONS), { force, isOwn: () => false });
  await printLines([
    `Wrote eight facings of ${size}×${size} to ${folder}.`,
    `In a tree's AnimatedSprites, a scene places it with AS:${basename(resolve(folder))}/x/y/1`,
  ]);
}
