import { excerpt } from "../../core/text.ts";
import { BadValue, type Field } from "./fields.ts";

export const LONGEST_TILE_ROW = 32_768;

/** The same tile several times running. Tile 0 is none. */
export interface TileRun {
  tile: number;
  /** Any of `d` (across the diagonal from the top left), `h` and `v`, which are applied in that order. */
  flips: string;
  count: number;
}

/** `4,4h,0*12,7dv`. Runs stay runs, so that a short file cannot fill the memory. */
export const tileRuns: Field<TileRun[]> = {
  input: { type: "text" },
  read(text) {
    let length = 0;
    return text.split(",").map((written) => {
      const [, tile, letters = "", count = "1"] =
        /^(\d{1,8})([dhv]{0,3})(?:\s*\*\s*([1-9]\d*))?$/i.exec(written.trim()) ?? [];
      if (tile === undefined)
        throw new BadValue(`must be numbers such as 4, 4h or 4*12, not "${excerpt(written)}"`);
      if ((length += Number(count)) > LONGEST_TILE_ROW)
        throw new BadValue(`can be at most ${LONGEST_TILE_ROW} in a row`);
      const flips = ["d", "h", "v"].filter((flip) => letters.toLowerCase().includes(flip)).join("");
      return { tile: Number(tile), flips, count: Number(count) };
    });
  },
  write: (runs) =>
    runs.map(({ tile, flips, count }) => `${tile}${flips}${count > 1 ? `*${count}` : ""}`).join(","),
};

/** A row of tiles as runs of equal ones, for a scene that is made in code. */
export function runsOf(cells: Iterable<{ tile: number; flips?: string }>): TileRun[] {
  const runs: TileRun[] = [];
  for (const { tile, flips = "" } of cells) {
    const last = runs.at(-1);
    if (last?.tile === tile && last.flips === flips) last.count++;
    else runs.push({ tile, flips, count: 1 });
  }
  return runs;
}
