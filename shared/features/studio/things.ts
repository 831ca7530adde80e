// What the Studio edits, and where in a content tree each file of it belongs.
import { excerpt } from "../../core/text.ts";
import { faultInName, keyOf } from "../../scenes/names.ts";

export const THING_KINDS = ["scene", "sprite", "particles", "role"] as const;
export type ThingKind = (typeof THING_KINDS)[number];

export interface Thing {
  kind: ThingKind;
  name: string;
}

export const KIND_WORDS: Record<ThingKind, string> = {
  scene: "scene",
  sprite: "sprite",
  particles: "particle system",
  role: "role",
};

/** File systems take 255, and a name gets an extension. */
const MOST_NAME_BYTES = 240;

export function keyOfThing({ kind, name }: Thing): string {
  return `${kind}/${keyOf(name)}`;
}

export function isSameThing(one: Thing, other: Thing): boolean {
  return keyOfThing(one) === keyOfThing(other);
}

/** Where one of a thing's files goes, or `null` if that kind of thing has no such file. */
export function pathOf({ kind, name }: Thing, file: string): string[] | null {
  switch (kind) {
    case "scene":
      return file === "config.txt" || file === "map.png" ? ["Scenes", name, file] : null;
    case "sprite":
      if (file === "still.png") return ["Sprites", `${name}.png`];
      return /^(?:\d{1,4}\.png|animations\.txt)$/.test(file) ? ["AnimatedSprites", name, file] : null;
    case "particles":
      return file === "lines.txt" ? ["Particles", `${name}.txt`] : null;
    case "role":
      return file === "lines.txt" ? ["Roles", `${name}.txt`] : null;
  }
}

export function isContentPath(path: string): boolean {
  return /^(?:Sprites\/[^/]+\.png|Sounds\/[^/]+\.wav|(?:Particles|Roles)\/[^/]+\.txt|Scenes\/[^/]+\/(?:config\.txt|map\.png)|AnimatedSprites\/[^/]+\/(?:\d{1,4}\.png|animations\.txt))$/i.test(
    path,
  );
}

/** Stricter than what can be read, since a workspace travels between systems. */
export function faultInFileName(name: string): string | null {
  const fault = faultInName(name);
  if (fault) return fault;
  if (/[<>"|?*]|^\s|[\s.]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name) || /\p{Cs}/u.test(name))
    return `"${excerpt(name)}" cannot be a file's name on every system`;
  return new TextEncoder().encode(name).length > MOST_NAME_BYTES ? "is too long for a file" : null;
}

export function faultInNewName(name: string): string | null {
  return /\.(?:png|wav|txt)$/i.test(name) ? "needs no extension" : faultInFileName(name);
}
