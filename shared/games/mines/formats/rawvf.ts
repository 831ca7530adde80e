// RAWVF recordings: `Key: value` lines, `Board:` and its rows, then events, which are not needed here.
import { excerpt } from "../../../index.ts";
import { BoardError, type BoardPlan, checkMineCount, checkSize, planOf, type Warn } from "./board-plan.ts";
import { cellsOf, type Line } from "./lines.ts";
import { cellsShowing, facesOf } from "./rows.ts";
import { checkThreeBV } from "./stated-three-bv.ts";

const BOARD = /^board\s*:$/i;
/** `Events:`, or the first event where that line is left out. */
const AFTER_BOARD = /^(?:events\s*:|-?\d+[.,]\d+\s+[a-z])/i;

export function looksLikeRawvf(lines: Line[]): boolean {
  const has = (pattern: RegExp): boolean => lines.some(({ text }) => pattern.test(text));
  return has(/^rawvf_version\s*:/i) || (has(BOARD) && has(/^(?:width|height)\s*:/i));
}

export function readRawvf(lines: Line[], warn: Warn): BoardPlan {
  const boardAt = lines.findIndex(({ text }) => BOARD.test(text));
  if (boardAt < 0) throw new BoardError(`There is no "Board:" line, which a RAWVF recording needs.`);
  const valueOf = (key: string): string | undefined => {
    const start = new RegExp(`^${key}\\s*:\\s*`, "i");
    return lines
      .slice(0, boardAt)
      .find(({ text }) => start.test(text))
      ?.text.replace(start, "");
  };
  const numberOf = (key: string): number => {
    const value = valueOf(key);
    if (value === undefined) throw new BoardError(`The header has no "${key}:" line.`);
    if (!/^\d{1,9}$/.test(value)) throw new BoardError(`${key} is "${excerpt(value)}", not a whole number.`);
    return Number(value);
  };
  const size = { width: numberOf("Width"), height: numberOf("Height") };
  checkSize(size);

  // A further line of cells is a row too many, which must not pass for an event.
  const below = lines.slice(boardAt + 1);
  const end = below.findIndex(
    (line, y) => AFTER_BOARD.test(line.text) || (y >= size.height && /[^*0]/.test(cellsOf(line))),
  );
  const faces = facesOf(size, end < 0 ? below : below.slice(0, end), /[^*0]/u, `RAWVF has "*" and "0".`);
  const plan = checkMineCount(planOf(size, cellsShowing(faces, "*")), numberOf("Mines"));
  return checkThreeBV(plan, Number(valueOf("BBBV")) || 0, warn);
}
