// What deleting a thing would touch.
import { decodeSource } from "../../../shared/scenes/files/decode-source.ts";
import { declarationsOf } from "../../../shared/scenes/files/lines.ts";
import { sceneLanguage } from "../../../shared/scenes/files/scene-file.ts";
import { keyOf } from "../../../shared/scenes/names.ts";
import type { Files } from "../../../shared/features/studio/codec.ts";
import type { ListedThing, Uses } from "../../../shared/features/studio/protocol.ts";
import { CONFIG } from "../../../shared/features/studio/scene/codec.ts";
import { KIND_ON_SHELF, needOf } from "../../../shared/features/studio/scene/missing.ts";
import { keyOfThing, type Thing } from "../../../shared/features/studio/things.ts";
import type { Studio } from "./studio.ts";
import type { Workspace } from "./workspace.ts";

/** A scene uses what its saved file names, and what its unsaved edits do. */
export async function usesOf(thing: Thing, studio: Studio, workspace: Workspace): Promise<Uses> {
  const things = await studio.things();
  const key = keyOfThing(thing);
  const others = new Map<string, Set<string>>();
  for (const scene of things.filter((each) => each.kind === "scene" && keyOfThing(each) !== key)) {
    const saved = await workspace.read(scene).catch((): Files => new Map());
    const edited = scene.unsaved ? namedIn(await (await studio.draftOf(scene)).files()) : [];
    others.set(scene.name, new Set([...namedIn(saved), ...edited]));
  }
  const usersOf = (used: Thing): string[] =>
    [...others].flatMap(([name, named]) => (named.has(keyOfThing(used)) ? name : []));
  // Importing a map names its pictures after the scene.
  const cameWithIt = ({ kind, name, isInWorkspace, unsaved }: ListedThing): boolean =>
    kind === "sprite" && isInWorkspace && !unsaved && keyOf(name).startsWith(`${keyOf(thing.name)}@`);
  const sheets = thing.kind === "scene" ? things.filter(cameWithIt) : [];
  return {
    scenes: usersOf(thing),
    sheets: sheets.filter((sheet) => usersOf(sheet).length === 0).map(({ name }) => name),
    unsaved: things.find((each) => keyOfThing(each) === key)?.unsaved ?? null,
  };
}

function namedIn(scene: Files): string[] {
  const source = sceneLanguage.read(decodeSource(scene.get(CONFIG) ?? new Uint8Array()));
  return declarationsOf(source).flatMap((said) => {
    const [shelf, name = ""] = needOf(said) ?? [];
    return shelf && shelf !== "sounds" ? keyOfThing({ kind: KIND_ON_SHELF[shelf], name }) : [];
  });
}
