// Tiled leaves it to each game what a class, a name or a property means. These are the words that makers agree on.
// docs/reference/importing.md lists them.
import type { Part } from "../documents/part.ts";

/** Tests for any of the words, or their plurals. */
function anyOf(list: string): (text: string) => boolean {
  const known = new Set(list.split(" "));
  return (text) =>
    wordsOf(text).some(
      (word) => known.has(word) || known.has(word.replace(/e?s$/, "")) || known.has(word.replace(/s$/, "")),
    );
}

/** `PlayerStart_2` is `player` and `start`. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

const hasWall = anyOf(
  "wall solid collision collider collidable collide obstacle barrier blocker blocked blocking boundary boundaries impassable fixture",
);
const isNegated = anyOf("no non not");

export const namesWall = (text: string): boolean => hasWall(text) && !isNegated(text);

const namesOpen = anyOf(
  "trigger zone area region sensor path route patrol waypoint spawn spawner camera checkpoint event warp teleport portal ladder pickup coin",
);

const namesThing = anyOf(
  "block bound border ground platform terrain building house fence tree rock stone cliff water crate box barrel furniture table static",
);

/** Whether a class or a name tells of something solid, of something else, or of neither. */
export function soundsSolid(text: string): boolean | undefined {
  if (hasWall(text)) return !isNegated(text);
  return namesOpen(text) ? false : namesThing(text) || undefined;
}

/** The first of these properties that is there, as a yes or a no. */
export function says(properties: Part, ...names: string[]): boolean | undefined {
  const value = names.map((name) => properties.get(name)).find((each) => each !== null);
  return value === undefined
    ? undefined
    : typeof value !== "object" && /^(?:true|yes|1)$/i.test(String(value).trim());
}

export const saysSolid = (properties: Part): boolean | undefined =>
  says(properties, "solid", "collides", "collision", "collidable");

/** The words of a layer's name that say something. */
export function gistOf(text: string): string {
  return wordsOf(text)
    .filter((word) => !/^(?:the|layers?|tiles?|objects?)$/.test(word))
    .join(" ");
}
