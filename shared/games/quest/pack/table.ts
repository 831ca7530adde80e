// Finds a table's header and rows, and which cell belongs to which column.
import { counted, excerpt } from "../../../index.ts";
import { likeliest, type Split, splitsOf } from "./cells.ts";
import { type Column, COLUMNS, holdsWords, type Kind } from "./columns.ts";
import { countFigures, figureOf } from "./figures.ts";
import { type Header, HEADER_MARKS, headerOf } from "./header.ts";
import { isComment, keyOf, type Line } from "./lines.ts";
import { MOST_GOODS } from "./pack.ts";
import { listed, type Remarks } from "./remarks.ts";

const MOST_LINES_ABOVE = 50;
/** A spreadsheet's sums may well be in range, and would be sold as a good. */
const TOTALS = /^(?:(?:grand)?totals?|sum|συνολο)$/;

export interface Row {
  line: number;
  cells: Partial<Record<Column, string>>;
}

export interface Table {
  header: (Header & { line: number }) | null;
  rows: Row[];
}

type Layout = readonly (Column | null)[];

/** `isKindKnown`: the file's name says which kind its spells are, so that column may be left out. */
export function tableOf(lines: Line[], kind: Kind, isKindKnown: boolean, remarks: Remarks): Table | null {
  const meant = lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const first = meant.findIndex(isRow);
  const above = first < 0 ? meant.slice(0, MOST_LINES_ABOVE) : meant.slice(0, first);
  if (above.filter((line) => !isComment(line)).length > MOST_LINES_ABOVE) {
    remarks.error(
      above[0]?.number ?? null,
      `more than ${MOST_LINES_ABOVE} lines come before the first row: start each note with #.`,
    );
    return null;
  }
  const header = findHeader(above.slice(-MOST_LINES_ABOVE), kind);
  const headerAt = above.findIndex(({ number }) => number === header?.line);
  const headerText = above[headerAt]?.text;
  const body = meant
    .slice(header ? headerAt + 1 : Math.max(first, 0))
    .filter((line) => !isComment(line) && line.text !== headerText);
  if (body.length > MOST_GOODS) {
    remarks.error(body[MOST_GOODS]?.number ?? null, `a pack can have at most ${MOST_GOODS} goods.`);
    return null;
  }
  if (header) checkHeader(header, kind, isKindKnown, remarks);
  else if (first > 0) checkTitles(above, kind, remarks);
  if (remarks.hasErrors) return null;

  const layout: Layout = header?.columns ?? COLUMNS[kind];
  const layouts = !header && isKindKnown ? [layout, layout.slice(0, -1)] : [layout];
  const rows = body.flatMap((line) => {
    const cells = placeCells(line.text, layouts, header !== null);
    if (cells) return [{ line: line.number, cells }];
    if (line.text.split('"').length % 2 === 0) {
      remarks.error(line.number, "a quote is not closed: keep each row on one line.");
      return [];
    }
    const found = counted(cellsOf(line).length, "column");
    const cure = header
      ? `the header on line ${header.line} names ${layout.length}: give each a value, and write a space in a name as _`
      : `${layout.length} are expected (${layout.join(", ")}): if the columns are others or in another order, add a header`;
    remarks.error(line.number, `it has ${found}, where ${cure}.`, "width");
    return [];
  });
  const last = rows.at(-1);
  if (last && TOTALS.test(keyOf(last.cells.name ?? ""))) {
    remarks.warn(last.line, "the row of totals is passed over.");
    rows.pop();
  }
  return { header, rows };
}

export function isRow(line: Line): boolean {
  return !isComment(line) && countFigures(cellsOf(line)) >= 2;
}

export function cellsOf({ text }: Line): string[] {
  return likeliest(splitsOf(text)).cells;
}

/** The nearest to the rows, but a comment counts only if no plain line is a header. */
function findHeader(above: Line[], kind: Kind): Table["header"] {
  for (const line of [...above.filter(isComment), ...above.filter((each) => !isComment(each))].reverse()) {
    const header = headerOf(line.text, kind);
    if (header) return { ...header, line: line.number };
  }
  return null;
}

function checkHeader(
  { headings, columns, line }: Header & { line: number },
  kind: Kind,
  isKindKnown: boolean,
  remarks: Remarks,
): void {
  const quoted = (column: Column | null): string[] =>
    headings
      .filter((heading, i) => columns[i] === column && heading !== "")
      .map((heading) => `"${excerpt(heading)}"`);
  for (const column of COLUMNS[kind]) {
    const found = quoted(column);
    const isOptional = column === "reduction" || column === "hands" || (column === "kind" && isKindKnown);
    if (found.length > 1)
      remarks.error(line, `${listed(found, 3)} each name the ${column} column: keep one.`);
    if (found.length === 0 && !isOptional) {
      remarks.error(
        line,
        `the header has no ${column} column: name the columns ${COLUMNS[kind].join(", ")}, in any order.`,
      );
    }
  }
  const unused = quoted(null);
  if (unused.length > 0)
    remarks.warn(line, `columns that Quest does not know are passed over: ${listed(unused, 6)}.`);
}

/** A header in unknown words, or a broken first row, must not pass for a title in silence. */
function checkTitles(above: Line[], kind: Kind, remarks: Remarks): void {
  const order = COLUMNS[kind].join(", ");
  for (const line of above.filter((each) => !isComment(each))) {
    const wide = splitsOf(line.text, HEADER_MARKS).find(
      ({ cells }) => cells.filter((cell) => cell !== "").length >= COLUMNS[kind].length,
    );
    if (wide && !wide.isSpaced) {
      remarks.error(
        line.number,
        `this is neither a row nor a header that Quest knows: name the columns ${order}, in any order.`,
      );
    } else if (wide || countFigures(cellsOf(line)) > 0) {
      remarks.warn(
        line.number,
        `"${excerpt(line.text)}" is taken for a title, and the columns for ${order}.`,
        "title",
      );
    }
  }
}

function placeCells(text: string, layouts: Layout[], hasHeader: boolean): Row["cells"] | null {
  const splits = splitsOf(text);
  // A split with a number under each numeric column is right. Failing that, the likeliest shows what is wrong.
  for (const split of [...splits, null]) {
    for (const layout of layouts) {
      const cells = fitted(split ?? likeliest(splits), layout, hasHeader);
      const isNumeric = (cell: string, i: number): boolean =>
        !layout[i] || holdsWords(layout[i]) || figureOf(cell) !== null;
      if (!cells || (split && !cells.every(isNumeric))) continue;
      return Object.fromEntries(layout.flatMap((column, i) => (column ? [[column, cells[i]]] : [])));
    }
  }
  return null;
}

/** One cell for each column, if that can be had without guessing. */
function fitted({ cells: given, isSpaced }: Split, layout: Layout, hasHeader: boolean): string[] | null {
  let cells = hasHeader
    ? given
    : given.slice(
        Math.max(
          0,
          given.findIndex((cell) => cell !== ""),
        ),
      );
  if (isSpaced) cells = withWordsJoined(cells, layout);
  // Only past the last column is `//` a comment: within the row, `//ice` is data.
  if (/^(?:#|\/\/)/.test(cells[layout.length] ?? "")) cells = cells.slice(0, layout.length);
  if (cells.length === layout.length) return cells;
  const isPadded = hasHeader && !isSpaced && cells.length < layout.length && countFigures(cells) >= 2;
  return isPadded ? layout.map((_, i) => cells[i] ?? "") : null;
}

/** Joins the words of `Boar Spear` or `// ice`, where a number or the line's end shows where they stop. */
function withWordsJoined(given: string[], layout: Layout): string[] {
  const cells = [...given];
  for (const [i, column] of layout.entries()) {
    if (cells[i] === "//" && holdsWords(column)) cells.splice(i, 2, cells.slice(i, i + 2).join(""));
    const isLast = i === layout.length - 1;
    if (!holdsWords(column) || (!isLast && (!layout[i + 1] || holdsWords(layout[i + 1])))) continue;
    const goesOn = (cell: string | undefined): boolean =>
      cell !== undefined && !figureOf(cell) && !/^(?:#|\/\/)/.test(cell);
    while (cells.length > layout.length && goesOn(cells[i + 1]))
      cells.splice(i, 2, cells.slice(i, i + 2).join(" "));
  }
  return cells;
}
