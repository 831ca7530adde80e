import type * as Y from "yjs";

/**
 * One thing's files. A scene has `config.txt` and `map.png`. A sprite has `still.png`, or its numbered frames and
 * `animations.txt`, or both. A particle system or a role has `lines.txt`.
 */
export type Files = Map<string, Uint8Array>;

/** What a change has done to the parts of a document that other work can rest on, such as a frame. They have names. */
export interface Footing {
  made: Set<string>;
  /** Changed so that taking the change back could harm what is done to them later. */
  altered: Set<string>;
  /** What the change rests on. */
  used: Set<string>;
}

/** Goes between a kind of thing's files and the document that its editors share. */
export interface Codec {
  /** Makes the document, new or in use, say what the files say, with as few changes as it can. Refuses bad files. */
  read(doc: Y.Doc, files: Files): void;
  /** A file whose content is as it was `before` keeps those bytes. One that is left out is deleted. */
  write(doc: Y.Doc, before: Files): Files;
  /** From now on, notes each change of the document in `footing`. */
  watch(doc: Y.Doc, footing: Footing): void;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (a === b) return true;
  if (!a || !b || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function sameFiles(a: Files, b: Files): boolean {
  return a.size === b.size && [...a].every(([name, bytes]) => sameBytes(bytes, b.get(name)));
}
