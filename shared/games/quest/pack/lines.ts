import type { Remarks } from "./remarks.ts";

const MOST_CHARACTERS = 200_000;
const MOST_CHARACTERS_A_LINE = 2000;
const MOST_LINES = 5000;

export interface Line {
  /** From 1, as an editor counts. */
  number: number;
  text: string;
}

/** The lines that hold something, or `null` for a file that is past the limits or is not text. */
export function linesOf(text: string, remarks: Remarks): Line[] | null {
  if (text.length > MOST_CHARACTERS) {
    remarks.error(null, `it has more than ${MOST_CHARACTERS} characters, which is the limit.`);
    return null;
  }
  const lines: Line[] = [];
  for (const [index, raw] of text.split(/\r\n|[\n\r\u0085\u2028]/).entries()) {
    const fault = faultOf(raw, lines.length);
    if (fault) {
      remarks.error(index + 1, fault);
      return null;
    }
    // oxlint-disable-next-line no-control-regex
    const line = raw.replace(/[\ufeff\u200b\u001a]/g, "");
    // Spreadsheets write an empty row as its separators.
    if (/[^\s,;"]/.test(line)) lines.push({ number: index + 1, text: line });
  }
  return lines;
}

function faultOf(line: string, linesBefore: number): string | null {
  if (line.includes("\0")) return "this is not text: save the file as plain text or CSV.";
  if (line.length > MOST_CHARACTERS_A_LINE)
    return `the line is over the limit of ${MOST_CHARACTERS_A_LINE} characters.`;
  return linesBefore >= MOST_LINES ? `the file is over the limit of ${MOST_LINES} lines.` : null;
}

export function isComment({ text }: Line): boolean {
  return /^[\s"]*(?:#|\/\/)/.test(text);
}

/** A word with its letter case, accents, spaces and punctuation gone. */
export function keyOf(word: string): string {
  return word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
