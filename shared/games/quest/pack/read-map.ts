import { counted, excerpt } from "../../../index.ts";
import {
  allSquares,
  BLOCKED,
  COMMON,
  groundAt,
  MARKET,
  type Square,
  startSquare,
  waysFrom,
} from "../squares.ts";
import { isComment, type Line, linesOf } from "./lines.ts";
import { MOST_SQUARES_A_SIDE } from "./pack.ts";
import { Remarks, type Said } from "./remarks.ts";

export interface MapReading extends Said {
  /** `null` when there are errors. */
  rows: string[] | null;
}

const GROUNDS = new Map(
  Object.entries({ c: COMMON, m: MARKET, n: BLOCKED, 2: COMMON, 1: MARKET, 0: BLOCKED }),
);
const EXPECTED = "c (common), m (market) or n (blocked), or 2, 1 or 0";
const SEPARATORS = /[\s,;|"]+/;

/** `file` is what the remarks call it. */
export function readMap(text: string, file = "map"): MapReading {
  const remarks = new Remarks(file);
  const lines = linesOf(text, remarks);
  const rows = lines && readSquares(lines, remarks);
  return { rows, ...remarks.said() };
}

export function readSquares(lines: Line[], remarks: Remarks): string[] | null {
  const grid = gridOf(lines);
  const [top] = grid;
  const width = top ? marksOf(top).length : 0;
  if (!top) remarks.error(lines[0]?.number ?? 1, `there is no row of squares: write ${EXPECTED}.`);
  else if (width > MOST_SQUARES_A_SIDE || grid.length > MOST_SQUARES_A_SIDE) {
    const size = `${counted(grid.length, "row")} and ${counted(width, "column")}`;
    remarks.error(top.number, `the map has ${size}, and the limit is ${MOST_SQUARES_A_SIDE} of each.`);
  }
  if (!top || remarks.hasErrors) return null;

  const rows = grid.map((line) => readRow(line, top, remarks));
  if (!remarks.hasErrors && rows.every((row) => row === BLOCKED.repeat(width))) {
    remarks.error(top.number, "every square is blocked: make at least one common (c) or a market (m).");
  }
  if (remarks.hasErrors) return null;
  warnOfLayout(rows, remarks);
  return rows;
}

function marksOf({ text }: Line): string[] {
  return Array.from(text.toLowerCase().split(SEPARATORS).join(""));
}

/** Without comments and titles. A row with a slip in it, or with `#` for a wall, is neither: it is kept, to be named. */
function gridOf(lines: Line[]): Line[] {
  const meant = lines.filter(
    (line) => !isComment(line) || marksOf(line).every((mark) => mark === "#" || GROUNDS.has(mark)),
  );
  const clean = meant.find((line) => marksOf(line).every((mark) => GROUNDS.has(mark)));
  const width = clean && marksOf(clean).length;
  const first = meant.findIndex((line) => {
    const marks = marksOf(line);
    if (/\bmap\b|^sep=/i.test(line.text)) return false;
    return (
      !clean || marks.length === width || marks.filter((mark) => GROUNDS.has(mark)).length * 2 > marks.length
    );
  });
  return first < 0 ? [] : meant.slice(first);
}

function readRow(line: Line, top: Line, remarks: Remarks): string {
  const marks = marksOf(line);
  const width = marksOf(top).length;
  const strange = marks.findIndex((mark) => !GROUNDS.has(mark));
  const words = line.text.split(SEPARATORS).filter((word) => word !== "");
  const long = words.length > 1 ? words.findIndex((word) => /\d\d/.test(word)) : -1;
  if (strange >= 0 || long >= 0) {
    const [column, found = ""] = long >= 0 ? [long, words[long]] : [strange, marks[strange]];
    remarks.error(line.number, `column ${column + 1} is "${excerpt(found)}": write ${EXPECTED}.`, "square");
  } else if (marks.length !== width) {
    const text = `the row has ${counted(marks.length, "square")}, and line ${top.number} has ${width}: make all rows as long.`;
    remarks.error(line.number, text, "width");
  }
  return marks.map((mark) => GROUNDS.get(mark)).join("");
}

function warnOfLayout(rows: string[], remarks: Remarks): void {
  const place = ({ x, y }: Square): string => `row ${y + 1}, column ${x + 1}`;
  const start = startSquare(rows);
  if (start.x + start.y > 0)
    remarks.warn(null, `the start square is blocked, so the party starts at ${place(start)}.`);
  const reached = new Set(waysFrom(rows, start).map(place));
  const cutOff = allSquares(rows).filter(
    (square) => groundAt(rows, square) !== BLOCKED && !reached.has(place(square)),
  );
  if (cutOff[0]) {
    remarks.warn(
      null,
      `it has ${counted(cutOff.length, "unreachable square")}, the first at ${place(cutOff[0])}.`,
    );
  }
  const squares = rows.join("");
  if (!squares.includes(MARKET)) remarks.warn(null, "it has no market (m or 1), so nothing can be bought.");
  if (!squares.includes(COMMON))
    remarks.warn(null, "it has no common square (c or 2), so no battle can start.");
}
