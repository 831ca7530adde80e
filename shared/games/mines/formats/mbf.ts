// MBF: width, height, a two-byte mine count, then x and y of each mine. Some sites give it as hex.
import { hexToBytes } from "@noble/hashes/utils.js";
import { counted, excerpt } from "../../../index.ts";
import { placeOf } from "../grid.ts";
import { BoardError, type BoardPlan, planOf } from "./board-plan.ts";
import { ByteReader } from "./byte-reader.ts";
import type { Line } from "./lines.ts";

const HEADER_BYTES = 4;
const MOST_A_SIDE = 255;
const NOT_HEX = /[^0-9a-f]/i;

/** There is no signature, but the mine count fixes the length. */
export function looksLikeMbf(bytes: Uint8Array): boolean {
  return bytes.length === HEADER_BYTES + 2 * ((bytes[2] ?? 0) * 0x100 + (bytes[3] ?? 0));
}

export function readMbf(bytes: Uint8Array): BoardPlan {
  const file = new ByteReader(bytes);
  const size = { width: file.u8(), height: file.u8() };
  const count = file.u16();
  if (!looksLikeMbf(bytes)) {
    throw new BoardError(
      `An MBF board with ${counted(count, "mine")} takes ${HEADER_BYTES + 2 * count} bytes, but this has ${bytes.length}.`,
    );
  }
  return planOf(size, file.minePairs(size, count));
}

function wordsOf(line: Line): string[] {
  return line.text.split(/[\s,;"]+/).map((word) => word.replace(/^0x/i, ""));
}

function isHex(word: string): boolean {
  return word !== "" && word.length % 2 === 0 && !NOT_HEX.test(word);
}

function withoutTitle(lines: Line[]): Line[] {
  const start = lines.findIndex((line) => wordsOf(line).every(isHex));
  return lines.slice(Math.max(start, 0));
}

export function looksLikeHexMbf(lines: Line[]): boolean {
  const words = withoutTitle(lines).flatMap(wordsOf);
  if (!words.every(isHex)) return false;
  const inPairs = words.length >= HEADER_BYTES && words.every((word) => word.length === 2);
  return inPairs || (words.join("").length > 2 * HEADER_BYTES && looksLikeMbf(hexToBytes(words.join(""))));
}

export function readHexMbf(lines: Line[]): BoardPlan {
  const words = withoutTitle(lines).flatMap((line) =>
    wordsOf(line).map((word) => {
      if (isHex(word)) return word;
      throw new BoardError(`Line ${line.number} has "${excerpt(word)}" where pairs of hex digits should be.`);
    }),
  );
  return readMbf(hexToBytes(words.join("")));
}

export function writeMbf(plan: BoardPlan): Uint8Array {
  const { width, height, mines } = plan;
  if (width > MOST_A_SIDE || height > MOST_A_SIDE) {
    throw new BoardError(
      `MBF holds at most ${MOST_A_SIDE}×${MOST_A_SIDE}, and this board is ${width}×${height}. Use .txt or .id.`,
    );
  }
  const places = mines.map((cell) => placeOf(plan, cell)).flatMap(({ x, y }) => [x, y]);
  return Uint8Array.from([width, height, mines.length >> 8, mines.length & 0xff, ...places]);
}
