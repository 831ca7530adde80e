// Ids are positional: when the first `tree` goes, `tree-2` becomes `tree`. So the shared document notes which row
// each line means, and the ids in the file are worked out from that. No edit has to rewrite other lines, so none
// can cross with a friend's, and an undo needs no repair.
import type * as Y from "yjs";
import { type SceneDeclaration, sceneLanguage } from "../../../scenes/files/scene-file.ts";
import { faultInName, keyOf } from "../../../scenes/names.ts";
import type { Footing } from "../codec.ts";
import { type LineFile, linesOf } from "../line-file.ts";
import { Draft, mentionsOf, type Row, type Target } from "./draft.ts";
import { readStrokes, tileStrokesOf, withStrokes } from "./tile-strokes.ts";

export function sceneLinesOf(doc: Y.Doc): LineFile<SceneDeclaration> {
  return linesOf(doc, sceneLanguage);
}

export function linksOf(doc: Y.Doc): Y.Map<string> {
  return doc.getMap("links");
}

/** It has the id as the line words it, so a link holds whichever wording wins a merge. */
function linkKey(row: string, target: Target, id: string): string {
  return `${row}/${target}/${keyOf(id)}`;
}

/** Notes which rows a line means. */
export function link(doc: Y.Doc, row: string, about: Row["about"]): void {
  const links = linksOf(doc);
  for (const { target, id } of mentionsOf(sceneLinesOf(doc).get(row)?.declaration ?? null)) {
    const [key, named] = [linkKey(row, target, id), about[target]];
    if (named === undefined) links.delete(key);
    else if (links.get(key) !== named) links.set(key, named);
  }
}

/** A line rests on the rows that it means, and a stroke of tiles on its layer and its sheet. */
export function watchReferences(doc: Y.Doc, { used }: Footing): void {
  const [lines, links] = [sceneLinesOf(doc), linksOf(doc)];
  lines.observe(({ ids }) => {
    for (const row of ids)
      for (const { target, id } of mentionsOf(lines.get(row)?.declaration ?? null))
        used.add(links.get(linkKey(row, target, id)) ?? "");
  });
  tileStrokesOf(doc).observe(({ delta }) => {
    for (const { layer, sheet = "" } of readStrokes(delta.flatMap(({ insert }): unknown => insert ?? [])))
      used.add(layer).add(sheet);
  });
}

/** The scene as its file will have it. */
export function draftOf(doc: Y.Doc, earlier?: Draft): Draft {
  const links = linksOf(doc);
  const linked = new Draft(sceneLinesOf(doc).entries, (...line) => links.get(linkKey(...line)), earlier);
  const rows = withStrokes(settled(linked.rows, linked), linked, readStrokes(tileStrokesOf(doc).toArray()));
  const isSame = rows.length === linked.rows.length && rows.every((row, i) => row === linked.rows[i]);
  return isSame ? linked : new Draft(rows, undefined, linked);
}

/**
 * Gives each line the ids that its things have in `draft`. A line whose thing has gone, as when a friend
 * deleted a sprite while it was being given words, becomes a comment: its id may be another's by now.
 */
export function settled(rows: readonly Row[], draft: Draft): Row[] {
  return rows.map((row) => {
    for (const { target, field, id } of mentionsOf(row.declaration)) {
      const named = row.about[target];
      if (named === undefined) continue;
      const now = draft.idOf(named);
      if (now !== undefined && keyOf(now) === keyOf(id)) continue;
      if (now === undefined || faultInName(now)) return { ...row, text: `// ${row.text}`, declaration: null };
      const declaration = { ...row.declaration, [field]: now } as SceneDeclaration;
      row = { ...row, declaration, text: sceneLanguage.line(declaration, { ...row, end: "" }).text };
    }
    return row;
  });
}
