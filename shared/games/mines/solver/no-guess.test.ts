import { describe, expect, it } from "vitest";
import { allCells, type Cell, neighbours, type Size } from "../grid.ts";
import { isMine, type Layout, layMines } from "../layout.ts";
import { layNoGuess } from "./no-guess.ts";
import { seeded } from "./testing/brute-force.ts";

const minesOf = (size: Size, layout: Layout) => allCells(size).filter((cell) => isMine(layout, cell));

/**
 * Plays by trying every filling of the cells around two numbers, and by the mine count. It looks at the
 * layout only to read an open cell's number.
 */
function naivelyClears(size: Size, layout: Layout, first: Cell): boolean {
  const cells = allCells(size);
  const around = cells.map((cell) => neighbours(size, cell));
  const total = minesOf(size, layout).length;
  const numbers = new Map<Cell, number>();
  const marked = new Set<Cell>();
  const isUnknown = (cell: Cell) => !numbers.has(cell) && !marked.has(cell);
  const open = (cell: Cell) => {
    if (isMine(layout, cell)) throw new Error(`The checker opened the mine at ${cell}.`);
    numbers.set(cell, around[cell]!.filter((other) => isMine(layout, other)).length);
  };

  const learnFrom = (some: Cell[]): boolean => {
    const unknown = [...new Set(some.flatMap((cell) => around[cell]!.filter(isUnknown)))];
    let fillings: Cell[][] = [[]];
    const minesBy = (cell: Cell, filling: Cell[]) =>
      around[cell]!.filter((other) => marked.has(other) || filling.includes(other)).length;
    for (const next of unknown) {
      fillings = fillings
        .flatMap((filling) => [filling, [...filling, next]])
        .filter((filling) => some.every((cell) => minesBy(cell, filling) <= numbers.get(cell)!));
    }
    fillings = fillings.filter((filling) =>
      some.every((cell) => minesBy(cell, filling) === numbers.get(cell)),
    );
    for (const cell of unknown) {
      if (fillings.every((filling) => filling.includes(cell))) marked.add(cell);
      else if (!fillings.some((filling) => filling.includes(cell))) open(cell);
    }
    return !unknown.every(isUnknown);
  };

  open(first);
  while (numbers.size < cells.length - total && marked.size < total) {
    const edge = [...numbers.keys()].filter((cell) => around[cell]!.some(isUnknown));
    if (edge.filter((cell) => learnFrom([cell])).length > 0) continue;
    const overlap = (a: Cell, b: Cell) =>
      around[a]!.some((cell) => isUnknown(cell) && around[b]!.includes(cell));
    if (!edge.some((a) => edge.some((b) => a < b && overlap(a, b) && learnFrom([a, b])))) return false;
  }
  return true;
}

describe("a no-guess board", () => {
  it.each([
    { width: 6, height: 6, mines: 7, boards: 200 },
    { width: 9, height: 9, mines: 35, boards: 40 },
    { width: 30, height: 16, mines: 99, boards: 40 },
    { width: 24, height: 24, mines: 115, boards: 20 },
    { width: 30, height: 16, mines: 170, boards: 15 },
    { width: 60, height: 50, mines: 650, boards: 1 },
  ])(
    "of $width×$height/$mines is cleared by a naive checker from any first cell",
    ({ mines, boards, ...size }) => {
      const random = seeded("no-guess");
      for (let i = 0; i < boards; i++) {
        const first = random.below(size.width * size.height);
        const layout = layNoGuess(size, mines, first, random)!;
        expect(minesOf(size, layout)).toHaveLength(mines);
        expect([first, ...neighbours(size, first)].filter((cell) => isMine(layout, cell))).toEqual([]);
        expect(naivelyClears(size, layout, first)).toBe(true);
      }
    },
  );

  it("is checked by a checker that most ordinary boards defeat", () => {
    const size = { width: 30, height: 16 };
    const random = seeded("ordinary");
    const boards = Array.from({ length: 20 }, () => layMines(size, 99, 93, random));
    expect(boards.filter((layout) => naivelyClears(size, layout, 93)).length).toBeLessThan(8);
  });

  it("is true or refused at every density of tiny and thin boards", () => {
    const random = seeded("tiny");
    for (const [width, height] of [
      [1, 2],
      [7, 1],
      [2, 4],
      [3, 3],
      [4, 4],
    ] as const) {
      const size = { width, height };
      for (let mines = 1; mines < width * height; mines++) {
        const first = random.below(width * height);
        const layout = layNoGuess(size, mines, first, random);
        if (layout === null) continue;
        expect(minesOf(size, layout)).toHaveLength(mines);
        expect(naivelyClears(size, layout, first)).toBe(true);
      }
    }
  });

  it.each([
    { width: 5, height: 5, mines: 20, first: 0 },
    { width: 5, height: 5, mines: 20, first: 12 },
    { width: 30, height: 16, mines: 300, first: 93 },
  ])("of $width×$height/$mines from cell $first is true or refused", ({ mines, first, ...size }) => {
    const layout = layNoGuess(size, mines, first, seeded("dense"));
    expect(layout === null || naivelyClears(size, layout, first)).toBe(true);
  });

  it("is laid when only the first cell is safe, and refused when none is", () => {
    const size = { width: 5, height: 5 };
    expect(minesOf(size, layNoGuess(size, 24, 12, seeded("full"))!)).toEqual(allCells(size).toSpliced(12, 1));
    expect(layNoGuess(size, 25, 12, seeded("full"))).toBeNull();
  });

  it("can be as large as any board", () => {
    const size = { width: 256, height: 256 };
    expect(minesOf(size, layNoGuess(size, 13_000, 0, seeded("large"))!)).toHaveLength(13_000);
  });

  it("depends on its random stream alone", () => {
    const lay = (label: string) => layNoGuess({ width: 30, height: 16 }, 99, 93, seeded(label));
    expect(lay("one")).toBe(lay("one"));
    expect(lay("one")).not.toBe(lay("two"));
  });

  it("has as many mines far from the first cell as near it", () => {
    const size = { width: 30, height: 16 };
    const random = seeded("even");
    const mines = Array.from({ length: 200 }, () => minesOf(size, layNoGuess(size, 170, 0, random)!)).flat();
    const share = (fits: (x: number) => boolean) =>
      mines.filter((cell) => fits(cell % 30)).length / mines.length;
    expect(Math.abs(share((x) => x < 6) - 92 / 476)).toBeLessThan(0.02);
    expect(Math.abs(share((x) => x >= 24) - 96 / 476)).toBeLessThan(0.02);
  });
});
