import { TOP_LEVEL } from "../formulas.ts";
import { type Column, ELEMENTS, type Kind, STATS } from "./columns.ts";
import { figureOf } from "./figures.ts";
import type { Line } from "./lines.ts";
import type { Element, Good } from "./pack.ts";
import type { Remarks } from "./remarks.ts";
import { type Row, tableOf } from "./table.ts";
import { Values } from "./values.ts";

/** The least that the rules give a spell, for tables that have no such column. */
const USUAL_REDUCTION = 0.1;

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
  const table = tableOf(lines, kind, element !== null, remarks);
  if (!table) return null;
  const values = new Values(table, remarks);
  const entries = table.rows.map((row) => ({ line: row.line, good: goodOf(row, kind, element, values) }));
  if (!table.header) checkOrder(table.rows, remarks);
  if (remarks.hasErrors) return null;
  if (entries.length === 0) remarks.warn(null, "it has no rows, so nothing of it is sold.");
  if (kind === "spell" && table.header?.columns.includes("reduction") === false) {
    remarks.warn(
      table.header.line,
      "there is no reduction column, so each spell weakens by 10%: add one, from 0 to 100%, to choose.",
    );
  }
  return { entries, hasHeader: table.header !== null };
}

function goodOf(row: Row, kind: Kind, element: Element | null, values: Values): Good {
  const sold = {
    name: values.name(row),
    price: values.amount(row, "price"),
    level: values.amount(row, "level"),
  };
  switch (kind) {
    case "weapon":
      return { kind, ...sold, damage: values.amount(row, "damage"), hands: values.amount(row, "hands") };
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
  const isLevel = (value: number): boolean => Number.isInteger(value) && value >= 1 && value <= TOP_LEVEL * 2;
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
