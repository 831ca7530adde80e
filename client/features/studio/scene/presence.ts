// What friends see of a drag before it ends, and of what is selected.
import { type SceneDeclaration, sceneLanguage } from "../../../../shared/scenes/files/scene-file.ts";
import { BadLine } from "../../../../shared/scenes/files/lines.ts";
import { MOST_PRESENCE_CHARACTERS } from "../../../../shared/features/studio/protocol.ts";
import type { Session } from "../session.ts";

/** Presence is small. The rest of a larger selection arrives when it is dropped. */
const MOST_SHOWN = 40;

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value.slice(0, MOST_SHOWN) : []);

export function showDrag(session: Session, drag: ReadonlyMap<string, SceneDeclaration>): void {
  const lines = [...drag].slice(0, MOST_SHOWN).flatMap(([id, said]) => {
    try {
      return [[id, sceneLanguage.write(said)]];
    } catch (error) {
      if (error instanceof BadLine) return [];
      throw error;
    }
  });
  while (JSON.stringify(lines).length > MOST_PRESENCE_CHARACTERS / 2) lines.pop();
  session.show({ drag: lines });
}

export function showSelection(session: Session, ids: ReadonlySet<string>): void {
  session.show({ selected: [...ids].slice(0, MOST_SHOWN) });
}

export function friendsDrags(session: Session): [string, SceneDeclaration][] {
  return session.peers.value
    .flatMap(({ presence }) => listIn(presence.drag))
    .flatMap((line): [string, SceneDeclaration][] => {
      const [id, text] = listIn(line);
      const said = typeof text === "string" && sceneLanguage.read(text).lines[0]?.declaration;
      return said && typeof id === "string" ? [[id, said]] : [];
    });
}

export function friendsSelections(session: Session): { id: string; colour: string }[] {
  return session.peers.value.flatMap(({ presence, colour }) =>
    listIn(presence.selected).flatMap((id) => (typeof id === "string" ? { id, colour } : [])),
  );
}
