import * as Y from "yjs";
import { type Codec, type Files, sameBytes } from "../codec.ts";
import { openPng, pngOf, type SharedPicture, watchPicture } from "../pictures/picture.ts";
import { Draft } from "./draft.ts";
import { draftOf, link, sceneLinesOf, watchReferences } from "./references.ts";
import { tileStrokesOf } from "./tile-strokes.ts";

export const CONFIG = "config.txt";
export const MAP = "map.png";

export function backgroundOf(doc: Y.Doc): SharedPicture {
  return doc.getArray("map");
}

export const sceneCodec: Codec = {
  read(doc, files) {
    const lines = sceneLinesOf(doc);
    lines.load(files.get(CONFIG));
    tileStrokesOf(doc).delete(0, tileStrokesOf(doc).length);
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

  watch(doc, footing) {
    sceneLinesOf(doc).watch(footing);
    watchReferences(doc, footing);
    watchPicture(backgroundOf(doc), MAP, footing);
  },
};

function configOf(doc: Y.Doc, before: Uint8Array | undefined): Uint8Array {
  const [lines, draft] = [sceneLinesOf(doc), draftOf(doc)];
  const isAsWritten = draft.rows.every(({ id, text }) => lines.get(id)?.text === text);
  if (isAsWritten && draft.rows.length === lines.ids.length) return lines.bytes(before);
  const copy = new Y.Doc();
  Y.applyUpdate(copy, Y.encodeStateAsUpdate(doc));
  const copied = sceneLinesOf(copy);
  copy.transact(() => {
    let last: string | null = null;
    for (const { id, text, declaration } of draft.rows) {
      copied.retype(id, text);
      last = lines.get(id) || !declaration ? id : copied.add(declaration, last);
    }
    for (const id of lines.ids) if (!draft.row(id)) copied.remove(id);
  });
  return copied.bytes(before);
}
