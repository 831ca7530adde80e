// What all the content tree's text files have in common: one thing on each line, and comments after `//`.
import { splitComment } from "./split-comment.ts";

export const MOST_LINES = 200_000;

export interface Remark {
  /** From 1. */
  line: number;
  message: string;
}

export interface Line<Declaration> {
  /** As it was written, with its comment. */
  text: string;
  /** Its line break. The last line may have none. */
  end: string;
  /** `null` for a blank line, a comment, and a line that is unknown or malformed. */
  declaration: Declaration | null;
}

export interface Source<Declaration> {
  lines: Line<Declaration>[];
  errors: Remark[];
  warnings: Remark[];
}

/** What is wrong with one line. */
export class BadLine extends Error {}

export function remarkText({ line, message }: Remark): string {
  return `line ${line}: ${message}`;
}

/** Reads every line that it can. `readCode` gets a line without its comment, and may throw a `BadLine`. */
export function readSource<Declaration>(
  text: string,
  readCode: (code: string, warn: (message: string) => void) => Declaration | null,
): Source<Declaration> {
  const source: Source<Declaration> = { lines: [], errors: [], warnings: [] };
  for (const [whole, written = "", end = ""] of text.matchAll(/([^\r\n]*)(\r\n|[\r\n]|$)/g)) {
    const line = source.lines.length + 1;
    if (whole === "") break;
    if (line > MOST_LINES) {
      const errors = [{ line, message: `A file can have at most ${MOST_LINES} lines.` }];
      return { lines: [{ text, end: "", declaration: null }], errors, warnings: [] };
    }
    const code = splitComment(written).code.trim();
    let declaration: Declaration | null = null;
    try {
      if (code !== "") declaration = readCode(code, (message) => source.warnings.push({ line, message }));
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      source.errors.push({ line, message: error.message });
    }
    source.lines.push({ text: written, end, declaration });
  }
  return source;
}

/** The file again. Lines that nobody changed come out as they went in. */
export function textOf(lines: readonly Line<unknown>[]): string {
  const usual = lines[0]?.end || "\n";
  return lines.map(({ text, end }, i) => text + (end || (i < lines.length - 1 ? usual : ""))).join("");
}

export function declarationsOf<Declaration>({ lines }: Pick<Source<Declaration>, "lines">): Declaration[] {
  return lines.flatMap((line) => line.declaration ?? []);
}

/** A line's text with other code in it, and the same indent and comment. */
export function withCode(text: string, code: string): string {
  const { code: old, comment } = splitComment(text);
  const indent = old.slice(0, old.length - old.trimStart().length);
  return indent + code + old.slice(Math.max(indent.length, old.trimEnd().length)) + comment;
}
