import * as Y from "yjs";
import { type Codec, type Files, sameBytes } from "../codec.ts";
import { openPng, pngOf, type SharedPicture } from "../pictures/picture.ts";
import { Draft } from "./draft.ts";
import { draftOf, link, sceneLinesOf } from "./references.ts";

export const CONFIG = "config.txt";
export const MAP = "map.png";

export function backgroundOf(doc: Y.Doc): SharedPicture {
  return doc.getArray("map");
}

export const sceneCodec: Codec = {
  read(doc, files) {
    const lines = sceneLinesOf(doc);
    lines.load(files.get(CONFIG));
    for (const { id, about } of new Draft(lines.entries).rows) link(doc, id, about);
    const [picture, png] = [backgroundOf(doc), files.get(MAP)];
    if (sameBytes(pngOf(picture) ?? undefined, png)) return;
    picture.delete(0, picture.length);
    if (png) openPng(picture, png);
  },

  write(doc, before) {
    const files: Files = new Map([[CONFIG, configOf(doc, before.get(CONFIG))]]);
    const png = pngOf(backgroundOf(doc));
    return png ? files.set(MAP, png) : files;
  },
};

function configOf(doc: Y.Doc, before: Uint8Array | undefined): Uint8Array {
  const lines = sceneLinesOf(doc);
  const reworded = draftOf(doc).rows.filter(({ id, text }) => lines.get(id)?.text !== text);
  if (reworded.length === 0) return lines.bytes(before);
  const copy = new Y.Doc();
  Y.applyUpdate(copy, Y.encodeStateAsUpdate(doc));
  const copied = sceneLinesOf(copy);
  copy.transact(() => reworded.forEach(({ id, text }) => copied.retype(id, text)));
  return copied.bytes(before);
}
