/** One of each group that is easily mistaken (0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), or none of it. */
export const CODE_ALPHABET = "ACEFHJKMNPRTWXY3479";
export const CODE_LENGTH = 8;
/** A match's id is written in the same letters. It opens that match's record, and not its room. */
export const MATCH_ID_LENGTH = 16;

/** A code as people type it (lower case, spaces, a dash) in the form that is stored. */
export function normalCode(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/[\s\p{Pd}_]/gu, "")
    .toUpperCase();
}

/** Finds the code in a pasted invite link, or takes the text as a code. */
export function codeFromInput(typed: string): string {
  return normalCode(/\/m\/([^/?#]+)/.exec(typed)?.[1] ?? typed);
}

export function displayCode(code: string): string {
  return `${code.slice(0, CODE_LENGTH / 2)}-${code.slice(CODE_LENGTH / 2)}`;
}
