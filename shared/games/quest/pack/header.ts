import { splitsOf } from "./cells.ts";
import { type Column, columnCalled, type Kind } from "./columns.ts";

export interface Header {
  /** As written. */
  headings: string[];
  /** `null` under a heading that Quest has no use for. */
  columns: (Column | null)[];
}

export const HEADER_MARKS = [";", "\t", ",", "|", "/"];

/** The line as a header, if it names enough columns not to be a title. */
export function headerOf(line: string, kind: Kind): Header | null {
  const text = line.replace(/^\s*(?:#+|\/\/)(?![,;\t])/, "");
  const headers = splitsOf(text, HEADER_MARKS).flatMap(({ cells, isSpaced }) => {
    const readings = isSpaced ? [cells, text.trim().split(/\s{2,}|\t/), paired(cells, kind)] : [cells];
    return readings
      .map((headings) => ({ headings, columns: headings.map((heading) => columnCalled(heading, kind)) }))
      .filter((header) => countKnown(header) >= (isSpaced ? 3 : 2));
  });
  return headers.toSorted((a, b) => merit(b) - merit(a))[0] ?? null;
}

/** Joins `required level` and `price (rubles)` again after a split at white space. */
function paired(words: readonly string[], kind: Kind): string[] {
  const headings: string[] = [];
  for (const word of words) {
    const pair = `${headings.at(-1)} ${word}`;
    if (headings.length > 0 && columnCalled(pair, kind)) headings.splice(-1, 1, pair);
    else headings.push(word);
  }
  return headings;
}

function countKnown({ columns }: Header): number {
  return new Set(columns.filter((column) => column !== null)).size;
}

/** The most columns known, and then the fewest headings left over. */
function merit(header: Header): number {
  return countKnown(header) * 1000 - header.headings.filter((heading) => heading !== "").length;
}
