// Recordings of Minesweeper Arbiter.
import type { Size } from "../grid.ts";
import { BoardError, type BoardPlan, planOf, type Warn } from "./board-plan.ts";
import { asciiOf, ByteReader } from "./byte-reader.ts";
import { checkThreeBV } from "./stated-three-bv.ts";

const LEVEL_AT = 5;
const CUSTOM = 6;
const LEVELS: Record<number, Size & { count: number }> = {
  3: { width: 8, height: 8, count: 10 },
  4: { width: 16, height: 16, count: 40 },
  5: { width: 30, height: 16, count: 99 },
};
/** Past the longest list of mines, and the few bytes between it and the summary. */
const SUMMARY_WITHIN = 140_000;
const SUMMARY = /\[[0-3]\|([^\]]{0,200})/;

function summaryIn(bytes: Uint8Array): string | undefined {
  return SUMMARY.exec(asciiOf(bytes.subarray(0, SUMMARY_WITHIN)))?.[1];
}

/** There is no signature, but there is a level, and a summary of the game in ASCII. */
export function looksLikeAvf(bytes: Uint8Array): boolean {
  const level = bytes[LEVEL_AT] ?? 0;
  return (level === CUSTOM || level in LEVELS) && summaryIn(bytes) !== undefined;
}

export function readAvf(bytes: Uint8Array, warn: Warn): BoardPlan {
  const file = new ByteReader(bytes);
  file.take(LEVEL_AT);
  const level = file.u8();
  const board =
    level === CUSTOM ? { width: file.u8() + 1, height: file.u8() + 1, count: file.u16() } : LEVELS[level];
  if (!board) throw new BoardError(`The level is ${level}, but an AVF recording has 3 to 6.`);
  const plan = planOf(
    board,
    file.minePairs(board, board.count, (row, column) => [column - 1, row - 1]),
  );
  const summary = summaryIn(file.rest());
  if (summary === undefined) warn("No summary of the game follows the board. The file may be cut short.");
  return checkThreeBV(plan, Number(/B(\d+)T/.exec(summary ?? "")?.[1] ?? 0), warn);
}
