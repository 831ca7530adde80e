import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { decodeText } from "../../shared/core/decode-text.ts";
import { Failure, messageOf } from "../base/failure.ts";

export function readDeck(file: string | URL): unknown[] {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  try {
    const text = decodeText(readFileSync(path));
    const cards: unknown = /\.json$/i.test(path) ? JSON.parse(text) : linesOf(text);
    if (!Array.isArray(cards)) throw new Error("It must be a list.");
    if (cards.length === 0) throw new Error("It is empty.");
    return cards;
  } catch (error) {
    throw new Failure(`The deck ${path} cannot be read: ${messageOf(error)}`);
  }
}

function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}
