import { excerpt } from "../../../index.ts";
import { TOP_LEVEL } from "../formulas.ts";
import { otherOrders } from "./column-orders.ts";
import { type Column, ELEMENTS, type Kind, STATS } from "./columns.ts";
import { figureOf } from "./figures.ts";
import { keyOf, type Line } from "./lines.ts";
import type { Element, Good } from "./pack.ts";
import { Remarks } from "./remarks.ts";
import { cellsOf, isRow, type Row, tableOf } from "./table.ts";
import { Values } from "./values.ts";

/** The least that the rules give a spell, for tables that have no such column. */
const USUAL_REDUCTION = 0.1;
const LIKELY_LEVEL = TOP_LEVEL * 2;
/** With more readings than this, the values say too little to offer any. */
const MOST_READINGS = 4;
/** An order is tried on these before the whole table. */
const FIRST_ROWS = 5;
const OTHER_STATS = ["health", "hp", "mana", "mp", "defence", "defense", "all"];

export interface Entry {
  line: number;
  good: Good;
}

export interface Goods {
  entries: Entry[];
  hasHeader: boolean;
}

/** A table with any error gives no goods: its other rows may fit only by chance. */
export function readGoods(
  lines: Line[],
  kind: Kind,
  element: Element | null,
  remarks: Remarks,
): Goods | null {
  const orders = isOutOfOrder(lines, kind, element) ? fittingOrders(lines, kind, element) : [];
  const first = lines.find(isRow)?.number ?? null;
  const headers = orders.map((order) => `"${order.join(" ")}"`);
  if (orders.length > 1 && orders.length <= MOST_READINGS) {
    remarks.error(
      first,
      `its columns fit more than one order: paste one of these above it, as a header: ${headers.join(" or ")}.`,
    );
    return null;
  }
  const [order] = orders;
  if (!order || orders.length > 1) return readTable(lines, kind, element, remarks);
  remarks.warn(first, `its values fit only one order of columns, so it is read as ${headers.join("")}.`);
  return readTable(withHeader(lines, order), kind, element, remarks);
}

/** Most rows must call for a header: a slip in one row is no reason to read the rest otherwise. */
function isOutOfOrder(lines: Line[], kind: Kind, element: Element | null): boolean {
  const callsForHeader = (some: Line[]): boolean => {
    const trial = new Remarks("");
    readTable(some, kind, element, trial);
    return trial.said().errors.some((error) => error.includes("add a header"));
  };
  if (!callsForHeader(lines)) return false;
  const rows = lines.filter(isRow);
  return rows.filter((row) => callsForHeader([row])).length * 2 > rows.length;
}

function withHeader(lines: Line[], order: string[]): Line[] {
  const rows = lines.slice(Math.max(0, lines.findIndex(isRow)));
  return [{ number: rows[0]?.number ?? 1, text: order.join(" ") }, ...rows];
}

/** Orders that give the same goods count as one. */
function fittingOrders(lines: Line[], kind: Kind, element: Element | null): string[][] {
  const goodsIn = (some: Line[], order: string[]): Good[] | undefined => {
    const goods = readTable(withHeader(some, order), kind, element, new Remarks(""))?.entries.map(
      ({ good }) => good,
    );
    const isLikely =
      goods?.length && goods.every(({ name, level }) => level <= LIKELY_LEVEL && !figureOf(name));
    return isLikely && some.filter(isRow).every((line) => isRangeLikely(line, order)) ? goods : undefined;
  };
  for (const orders of otherOrders(kind, element !== null)) {
    const readings = new Map<string, string[]>();
    for (const order of orders) {
      const goods = goodsIn(lines.filter(isRow).slice(0, FIRST_ROWS), order) && goodsIn(lines, order);
      if (goods && !readings.has(JSON.stringify(goods))) readings.set(JSON.stringify(goods), order);
    }
    if (readings.size > 0) return [...readings.values()];
  }
  return [];
}

/** The row has a cell for each column, and a range of damage goes from less to more. */
function isRangeLikely(line: Line, order: string[]): boolean {
  const cells = cellsOf(line);
  const valueOf = (column: string): number =>
    figureOf(cells.at(order.indexOf(column) - order.length) ?? "")?.value ?? NaN;
  if (cells.length < order.length) return false;
  return (
    !order.includes("maxdamage") ||
    (valueOf("damage") <= valueOf("maxdamage") && Number.isInteger(valueOf("rounds")))
  );
}

function readTable(lines: Line[], kind: Kind, element: Element | null, remarks: Remarks): Goods | null {
  const table = tableOf(lines, kind, element !== null, remarks);
  if (!table) return null;
  const values = new Values(table, remarks);
  const entries = table.rows
    .filter((row) => !isUseless(row, remarks))
    .map((row) => ({ line: row.line, good: goodOf(row, kind, element, values) }));
  if (!table.header) checkOrder(table.rows, remarks);
  if (remarks.hasErrors) return null;
  if (entries.length === 0) remarks.warn(null, "it has no rows, so nothing of it is sold.");
  if (kind === "spell" && table.header?.columns.includes("reduction") === false) {
    remarks.warn(
      table.header.line,
      "there is no reduction column, so each spell weakens by 10%: add one, from 0 to 100%, to choose.",
    );
  }
  if (kind === "weapon" && table.header?.columns.includes("hands") === false)
    remarks.warn(
      table.header.line,
      "there is no hands column, so each weapon takes one hand: add one to choose.",
    );
  return { entries, hasHeader: table.header !== null };
}

/** A potion for what heroes do not raise, or for several things at once. */
function isUseless({ line, cells }: Row, remarks: Remarks): boolean {
  const words = (cells.stat ?? "")
    .split(/[\s/+&,]+/)
    .map(keyOf)
    .filter((word) => word !== "");
  const isKnown = words.every((word) => STATS.has(word) || OTHER_STATS.includes(word));
  if (!isKnown || words.length === 0 || (words.length === 1 && STATS.has(words[0] ?? ""))) return false;
  remarks.warn(
    line,
    `"${excerpt(cells.name ?? "")}" is left out, as it raises "${excerpt(cells.stat ?? "")}": a potion raises one of strength, dexterity and agility.`,
    "useless",
  );
  return true;
}

function goodOf(row: Row, kind: Kind, element: Element | null, values: Values): Good {
  const sold = {
    name: values.name(row),
    price: values.amount(row, "price"),
    level: values.amount(row, "level"),
  };
  switch (kind) {
    case "weapon":
      return {
        kind,
        ...sold,
        damage: values.amount(row, "damage"),
        hands: row.cells.hands === undefined ? 1 : values.amount(row, "hands"),
      };
    case "armor":
      return { kind, ...sold, share: values.share(row, "percent") };
    case "potion":
      return {
        kind,
        ...sold,
        boost: values.share(row, "fraction"),
        stat: values.word(row, "stat", STATS) ?? "strength",
      };
    case "spell":
      return {
        kind,
        ...sold,
        damage: values.amount(row, "damage"),
        mana: values.amount(row, "mana"),
        reduction: row.cells.reduction === undefined ? USUAL_REDUCTION : values.share(row, "reduction"),
        element: (element && !row.cells.kind ? element : values.word(row, "kind", ELEMENTS)) ?? "ice",
      };
  }
}

/** Prices and damage are valid levels too, so a swap shows only in the look of the whole column. */
function checkOrder(rows: Row[], remarks: Remarks): void {
  const valueOf = (row: Row, column: Column): number => figureOf(row.cells[column] ?? "")?.value ?? 0;
  const high = rows.filter((row) => valueOf(row, "level") > TOP_LEVEL);
  const [first] = high;
  if (!first || high.length * 2 <= rows.length) return;
  const isLevel = (value: number): boolean => Number.isInteger(value) && value >= 1 && value <= LIKELY_LEVEL;
  const rival = (["price", "damage", "percent", "mana", "reduction"] as const).find((column) =>
    rows.every((row) => isLevel(valueOf(row, column))),
  );
  if (!rival) return;
  const doubt = `heroes reach 1 to ${TOP_LEVEL}, and the ${rival} column looks like the levels`;
  remarks.error(
    first.line,
    `level is ${valueOf(first, "level")}: add a header to say which column is which (${doubt}).`,
    "level",
  );
}
