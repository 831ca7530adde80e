/** A number as somebody wrote it. */
export interface Figure {
  value: number;
  hasPercentSign: boolean;
  /** What it would be if its one mark grouped thousands, where that is as likely: 1200 for `1,200`. */
  asThousands: number | null;
}

const PLAIN = /^[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
/** The point is our own decimal mark, so it is in doubt only before a needless last zero. */
const IN_DOUBT = /^[1-9]\d{0,2}(?:,\d{3}|\.\d\d0)$/;

export function figureOf(written: string): Figure | null {
  const cell = written.replace(/[\uff01-\uff19]/g, (wide) => wide.normalize("NFKC"));
  const hasPercentSign = cell.endsWith("%");
  const text = (hasPercentSign ? cell.slice(0, -1) : cell).trim().replace("−", "-");
  if (PLAIN.test(text)) {
    const asThousands = IN_DOUBT.test(text) ? Number(text.replace(/[.,]/, "")) : null;
    // Adding zero turns -0, which JSON cannot hold, into 0.
    return { value: Number(text.replace(",", ".")) + 0, hasPercentSign, asThousands };
  }
  const [, whole, , decimals = "0"] = GROUPED.exec(text) ?? [];
  if (whole === undefined) return null;
  return { value: Number(`${whole.replace(/[^\d-]/g, "")}.${decimals}`), hasPercentSign, asThousands: null };
}

export function countFigures(cells: readonly string[]): number {
  return cells.filter((cell) => figureOf(cell) !== null).length;
}

/** Rounded, so that `5.6%` is the very number that `0.056` is. */
export function fromPercent(percent: number): number {
  return Number((percent / 100).toPrecision(14));
}
