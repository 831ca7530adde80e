// Ids are positional: when the first `tree` goes, `tree-2` becomes `tree`. So the shared document notes which row
// each line means, and the ids in the file are worked out from that. No edit has to rewrite other lines, so none
// can cross with a friend's, and an undo needs no repair.
import type * as Y from "yjs";
import { type SceneDeclaration, sceneLanguage } from "../../../scenes/files/scene-file.ts";
import { faultInName, keyOf } from "../../../scenes/names.ts";
import { type LineFile, linesOf } from "../line-file.ts";
import { Draft, mentionsOf, type Row, type Target } from "./draft.ts";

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

/** The scene as its file will have it. */
export function draftOf(doc: Y.Doc, earlier?: Draft): Draft {
  const links = linksOf(doc);
  const linked = new Draft(sceneLinesOf(doc).entries, (...line) => links.get(linkKey(...line)), earlier);
  const rows = settled(linked.rows, linked);
  return rows.every((row, i) => row === linked.rows[i]) ? linked : new Draft(rows, undefined, linked);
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
