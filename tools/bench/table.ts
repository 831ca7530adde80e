import { cpus } from "node:os";

/** Prints rows as a Markdown table. The first row is the heading. */
export function printTable(rows: string[][]): void {
  const [heading = []] = rows;
  const widths = heading.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join(" | ")} |`;
  console.log(
    ["", line(heading), line(widths.map((width) => "-".repeat(width))), ...rows.slice(1).map(line), ""].join(
      "\n",
    ),
  );
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
}

/** The median, and the range if there is one to speak of: `1,200 (1,100–1,350)`. */
export function spread(values: readonly number[]): string {
  const [median, least, most] = [quantile(values, 0.5), Math.min(...values), Math.max(...values)].map(
    (value) => value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 1 : 0 }),
  );
  return least === most ? `${median}` : `${median} (${least}–${most})`;
}

export function machine(): string {
  return `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`;
}
