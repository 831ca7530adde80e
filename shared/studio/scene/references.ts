// Ids are positional: when the first `tree` goes, `tree-2` becomes `tree`. This keeps lines naming the same things.
import { type SceneDeclaration, sceneLanguage } from "../../scenes/files/scene-file.ts";
import { keyOf } from "../../scenes/names.ts";
import { Draft, mentionsOf, type Row, type Target } from "./draft.ts";

/** The row with another declaration, and the same indent and comment. Throws a `BadLine` if it cannot be written. */
export function reworded(row: Row, declaration: SceneDeclaration): Row {
  return { ...row, declaration, text: sceneLanguage.line(declaration, { ...row, end: "" }).text };
}

/**
 * Gives each line the ids that its things have in this order of rows. A line whose thing has gone, as when a
 * friend deleted a sprite while it was being given words, becomes a comment: its id may be another's by now.
 */
export function settled(rows: readonly Row[], earlier?: Draft): Row[] {
  const draft = new Draft(rows, undefined, earlier);
  return rows.map((row) => {
    for (const { target, field, id } of mentionsOf(row.declaration)) {
      const named = row.about[target];
      if (named === undefined) continue;
      const now = draft.idOf(named);
      if (now === undefined) return { id: row.id, text: `// ${row.text}`, declaration: null, about: {} };
      if (keyOf(now) !== keyOf(id))
        row = reworded(row, { ...row.declaration, [field]: now } as SceneDeclaration);
    }
    return row;
  });
}

/** Under this key editors note which row a line means. It has the id in it, so it holds whichever wording wins a merge. */
export function linkKey(row: string, target: Target, id: string): string {
  return `${row}/${target}/${keyOf(id)}`;
}

export function linksOf(rows: readonly Row[]): [key: string, row: string][] {
  return rows.flatMap((row) =>
    mentionsOf(row.declaration).flatMap(({ target, id }): [string, string][] => {
      const named = row.about[target];
      return named === undefined ? [] : [[linkKey(row.id, target, id), named]];
    }),
  );
}
