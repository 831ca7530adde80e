import type { Random } from "../../index.ts";
import { type Cell, neighbours, type Size } from "./grid.ts";

/** Where the mines are: a bit for each cell in reading order, highest bit first, written in hex. */
export type Layout = string;

export function layoutOf(size: Size, mines: Iterable<Cell>): Layout {
  const digits = new Uint8Array(Math.ceil((size.width * size.height) / 4));
  for (const cell of mines) digits[cell >> 2] = (digits[cell >> 2] ?? 0) | (8 >> (cell & 3));
  return Array.from(digits, (digit) => digit.toString(16)).join("");
}

export function isMine(layout: Layout, cell: Cell): boolean {
  const code = layout.charCodeAt(cell >> 2);
  const digit = code <= 57 ? code - 48 : code - 87;
  return (digit & (8 >> (cell & 3))) !== 0;
}

export function minesAround(size: Size, layout: Layout, cell: Cell): number {
  return neighbours(size, cell).filter((other) => isMine(layout, other)).length;
}

/** Lays mines uniformly, away from the first cell and, where there is room, from its neighbours. */
export function layMines(size: Size, count: number, first: Cell, random: Random): Layout {
  const around = neighbours(size, first);
  const hasRoom = size.width * size.height - 1 - around.length >= count;
  const spared = hasRoom ? [first, ...around] : [first];
  const free: Cell[] = [];
  for (let cell = 0; cell < size.width * size.height; cell++) if (!spared.includes(cell)) free.push(cell);
  return layoutOf(size, random.sample(free, count));
}
