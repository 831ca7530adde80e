import { excerpt } from "../core/text.ts";

const LONGEST_NAME = 100;

/** What two spellings of one name have in common: things are found in any letter case, with or without the extension. */
export function keyOf(name: string): string {
  return foldCase(name).replace(/\.(?:png|wav|txt)$/, "");
}

export function foldCase(name: string): string {
  // A capital sigma at the end of a word and one before an extension lower to different letters.
  return name.trim().normalize("NFC").toLowerCase().replaceAll("ς", "σ");
}

/** Why this cannot name a thing in the content tree, or `null` if it can. */
export function faultInName(name: string): string | null {
  if (name.trim() === "") return "is missing";
  if (/[/\\]/.test(name) || name.startsWith(".")) {
    return `"${excerpt(name)}" is a path, and nothing outside the content tree can be named`;
  }
  if (/[\p{Cc}:#]/u.test(name)) return `"${excerpt(name)}" cannot have ":", "#" or control characters`;
  return name.length > LONGEST_NAME ? `can have at most ${LONGEST_NAME} characters` : null;
}

/** Where a newcomer to the Commons begins. */
export const FIRST_SCENE = "Shore";
/** The scene `island-SEED` needs no folder. */
export const ISLAND_PREFIX = "island-";
