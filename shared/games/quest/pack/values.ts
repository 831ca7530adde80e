// The value of each cell, taken only where it can mean one thing.
import { cleanText, excerpt } from "../../../index.ts";
import type { Column } from "./columns.ts";
import { figureOf, fromPercent } from "./figures.ts";
import { keyOf } from "./lines.ts";
import type { Remarks } from "./remarks.ts";
import type { Row, Table } from "./table.ts";

export const MOST_NAME_LENGTH = 64;
const ADD_A_HEADER = "if the columns are in another order, add a header";

const AMOUNTS = {
  price: { least: 0, most: 1_000_000, isWhole: false, expected: "a number from 0 to 1000000" },
  level: { least: 1, most: 1000, isWhole: true, expected: "a whole number from 1 to 1000" },
  damage: { least: 0, most: 100_000, isWhole: false, expected: "a number from 0 to 100000" },
  mana: { least: 0, most: 100_000, isWhole: false, expected: "a number from 0 to 100000" },
  hands: { least: 1, most: 2, isWhole: true, expected: "1 or 2" },
};

const SHARES = {
  percent: "a percentage from 0 to 100",
  fraction: "a fraction from 0 to 1, such as 0.05 or 5%",
  reduction: "a share from 0 to 100%, such as 0.1 or 10",
};
type ShareColumn = keyof typeof SHARES;
/** `either`: each value shows by its size which it is. A number is the share that one of another game's points stands for. */
type Scale = "percent" | "fraction" | "either" | number;

/** The share that the best row gets, where points are too many to be percentages. */
const BEST_SHARES = { percent: 0.5, fraction: 0.3 };

/** Reads cells. A bad one is reported and gives a stand-in, so that the rest of its row is checked too. */
export class Values {
  readonly #table: Table;
  readonly #remarks: Remarks;
  readonly #scales = new Map<ShareColumn, Scale>();

  constructor(table: Table, remarks: Remarks) {
    this.#table = table;
    this.#remarks = remarks;
  }

  name(row: Row): string {
    const name = cleanText((row.cells.name ?? "").replaceAll("_", " "));
    if (!/[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800]/u.test(name) || name.length > MOST_NAME_LENGTH) {
      this.#refuse(row, "name", `1 to ${MOST_NAME_LENGTH} characters`, "change it");
    } else if (!this.#table.header && figureOf(name)) this.#refuse(row, "name", "a word");
    return name;
  }

  amount(row: Row, column: keyof typeof AMOUNTS): number {
    const { least, most, isWhole, expected } = AMOUNTS[column];
    const figure = figureOf(row.cells[column] ?? "");
    if (!figure || figure.hasPercentSign) return this.#refuse(row, column, expected);
    const { value, asThousands } = figure;
    if (value < least || value > most || (isWhole && !Number.isInteger(value)))
      return this.#refuse(row, column, expected);
    if (asThousands === null || isWhole) return value;
    return this.#refuse(
      row,
      column,
      "a number with no mark for thousands",
      `write ${asThousands} or ${value}`,
    );
  }

  share(row: Row, column: ShareColumn): number {
    const figure = figureOf(row.cells[column] ?? "");
    if (!figure || !Number.isFinite(figure.value)) return this.#refuse(row, column, SHARES[column]);
    const { value } = figure;
    const scale = figure.hasPercentSign ? "percent" : this.#scale(column, row);
    if (typeof scale === "number" && value >= 0) return Math.round(value * scale * 10_000) / 10_000;
    if (scale === "either" && value === 1)
      return this.#refuse(row, column, SHARES[column], "write 1% or 100%");
    if (column === "percent" && !figure.hasPercentSign && scale === "percent" && value > 0 && value < 1) {
      return this.#refuse(
        row,
        column,
        SHARES[column],
        `write ${value}% or ${Number((value * 100).toPrecision(12))}%`,
      );
    }
    const share = scale === "percent" || (scale === "either" && value > 1) ? fromPercent(value) : value;
    if (share >= 0 && share <= 1) return share;
    const cure = `if that is in points, write the share it stands for${this.#table.header ? "" : `; ${ADD_A_HEADER}`}`;
    return this.#refuse(row, column, SHARES[column], cure);
  }

  word<Word extends string>(row: Row, column: Column, words: Map<string, Word>): Word | undefined {
    const word = words.get(keyOf(row.cells[column] ?? ""));
    if (!word) this.#refuse(row, column, `one of ${[...new Set(words.values())].join(", ")}`);
    return word;
  }

  #heading(column: Column): string {
    const { header } = this.#table;
    return header?.headings[header.columns.indexOf(column)] ?? column;
  }

  #scale(column: ShareColumn, row: Row): Scale {
    const scale = this.#scales.get(column) ?? this.#findScale(column, row.line);
    this.#scales.set(column, scale);
    return scale;
  }

  #findScale(column: ShareColumn, line: number): Scale {
    const heading = this.#heading(column);
    const bare = this.#table.rows.flatMap(({ cells }) => {
      const figure = figureOf(cells[column] ?? "");
      return figure && !figure.hasPercentSign && figure.value > 0 ? [figure.value] : [];
    });
    const [hasSmall, hasLarge] = [bare.some((value) => value < 1), bare.some((value) => value > 1)];
    const saysPercent = /%|percent|pct|ποσοστ/i.test(heading);
    const isNamed = this.#table.header !== null && (saysPercent || /fraction/i.test(heading));
    const points =
      column === "reduction" || isNamed || hasSmall ? null : this.#findPoints(column, bare, line);
    if (points !== null) return points;
    if (/fraction/i.test(heading)) return "fraction";
    if (hasSmall && !hasLarge) {
      if (saysPercent)
        this.#remarks.warn(line, `no ${column} is above 1, so they are read as fractions: 0.2 is 20%.`);
      return "fraction";
    }
    if (saysPercent) return "percent";
    if (column === "fraction") return "fraction";
    if (column === "reduction") return hasLarge && !hasSmall ? "percent" : "either";
    if (bare.every((value) => value <= 100)) {
      this.#remarks.warn(
        line,
        `"${excerpt(heading)}" is read as a percentage of damage, not as points: call the column percent if that is right.`,
      );
    }
    return "percent";
  }

  /** Most of the column must be out of range: one such value is more likely a slip. */
  #findPoints(column: keyof typeof BEST_SHARES, values: number[], line: number): number | null {
    if (!values.every(Number.isFinite)) return null;
    const beyond = values.filter((value) => value > (column === "percent" ? 100 : 1));
    if (beyond.length * 2 <= values.length) return null;
    const most = Math.max(...values);
    const scale = Math.min(0.01, BEST_SHARES[column] / most);
    this.#remarks.warn(
      line,
      `"${excerpt(this.#heading(column))}" is in another game's points, so it is scaled: ${most} is read as ${Math.round(most * scale * 1000) / 10}%, and the others in proportion. Write shares with % to choose.`,
    );
    return scale;
  }

  #refuse(row: Row, column: Column, expected: string, cure?: string): number {
    const cell = row.cells[column] ?? "";
    const shown =
      cell === "" ? "empty" : figureOf(cell) ? excerpt(cell).replace(/\.0$/, "") : `"${excerpt(cell)}"`;
    const heading = this.#heading(column);
    const called = keyOf(heading) === column ? column : `${column} ("${excerpt(heading)}")`;
    const mend = cure ?? (this.#table.header ? "change it, or take the row out" : ADD_A_HEADER);
    this.#remarks.error(row.line, `${called} is ${shown}: ${mend} (expected ${expected}).`, column);
    return 0;
  }
}
