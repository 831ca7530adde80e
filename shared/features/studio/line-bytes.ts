// A text file as lines that remember their own bytes, so that an edit to one leaves the others as they were.
import { decodeSource } from "../../scenes/files/decode-source.ts";
import { sameBytes } from "./codec.ts";

const MARK = [0xef, 0xbb, 0xbf];
const [LF, CR] = [10, 13];
const encoder = new TextEncoder();

export interface WrittenLine {
  text: string;
  end: string;
  /** Where they are not the text's UTF-8, as with a comment in an older code page. */
  bytes?: Uint8Array | undefined;
}

export function splitLines(text: string): WrittenLine[] {
  return [...text.matchAll(/([^\r\n]*)(\r\n|[\r\n]|$)/g)]
    .filter(([whole]) => whole !== "")
    .map(([, line = "", end = ""]) => ({ text: line, end }));
}

const markLength = (bytes: Uint8Array): number =>
  MARK.every((byte, i) => bytes[i] === byte) ? MARK.length : 0;

export function linesFromBytes(bytes: Uint8Array): WrittenLine[] {
  const lines = splitLines(decodeSource(bytes));
  const isWide = bytes.includes(0);
  if (isWide) return lines;
  let at = markLength(bytes);
  return lines.map((line) => {
    const start = at;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    const own = bytes.subarray(start, at);
    at += line.end.length;
    return sameBytes(own, encoder.encode(line.text)) ? line : { ...line, bytes: Uint8Array.from(own) };
  });
}

/** Keeps the byte-order mark that the file had `before`. */
export function bytesFromLines(
  lines: readonly WrittenLine[],
  before: Uint8Array = new Uint8Array(),
): Uint8Array {
  const parts = [
    before.subarray(0, markLength(before)),
    ...lines.flatMap(({ text, end, bytes }) =>
      bytes ? [bytes, encoder.encode(end)] : [encoder.encode(text + end)],
    ),
  ];
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
