import { excerpt } from "../../../core/text.ts";
import type { AssetKind, Assets } from "../../../scenes/assets.ts";
import type { Remark } from "../../../scenes/files/lines.ts";
import type { SceneDeclaration } from "../../../scenes/files/scene-file.ts";
import { keyOf, ISLAND_PREFIX } from "../../../scenes/names.ts";
import type { ThingKind } from "../things.ts";
import type { Draft } from "./draft.ts";

export type Shelf = Exclude<AssetKind, "maps"> | "scenes";

const WORDS: Record<Shelf, string> = {
  sprites: "sprite",
  animatedSprites: "animated sprite",
  sounds: "sound",
  roles: "role",
  particles: "particle system",
  scenes: "scene",
};

export const KIND_ON_SHELF: Record<Exclude<Shelf, "sounds">, ThingKind> = {
  sprites: "sprite",
  animatedSprites: "sprite",
  particles: "particles",
  roles: "role",
  scenes: "scene",
};

/** What a line names in the content tree. */
export function needOf(said: SceneDeclaration | null): [Shelf, string] | null {
  if (!said) return null;
  if (said.kind === "sprite" || said.kind === "tileSet") return ["sprites", said.name];
  if (said.kind === "animatedSprite" || said.kind === "look") return ["animatedSprites", said.name];
  if (said.kind === "particles") return ["particles", said.name];
  if (said.kind === "role") return ["roles", said.role];
  if (said.kind === "entrance")
    return keyOf(said.scene).startsWith(ISLAND_PREFIX) ? null : ["scenes", said.scene];
  return "sound" in said ? ["sounds", said.sound] : null;
}

/** A warning for each line that names what the content tree lacks. */
export function missingIn(
  draft: Draft,
  assets: Assets,
  namesOn: (shelf: Shelf) => readonly string[],
): Remark[] {
  const keys = new Map<Shelf, Set<string>>();
  return draft.rows.flatMap(({ declaration }, i) => {
    const [shelf, name] = needOf(declaration) ?? [];
    if (!shelf || name === undefined) return [];
    if (shelf !== "scenes" && assets.get(shelf, name)) return [];
    if (!keys.has(shelf)) keys.set(shelf, new Set(namesOn(shelf).map(keyOf)));
    if (keys.get(shelf)?.has(keyOf(name))) return [];
    return { line: i + 1, message: `There is no ${WORDS[shelf]} called "${excerpt(name)}".` };
  });
}
