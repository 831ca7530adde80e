// The tests' own Minesweeper. It shares no code with the solver, and is too plain to share its mistakes.
import { Random } from "../../../../index.ts";
import { allCells, type Cell, neighbours, type Size } from "../../grid.ts";
import type { Position } from "../position.ts";

export function seeded(label: string): Random {
  return new Random(new Uint8Array(32), label);
}

export function position(mines: number, ...rows: string[]): Position {
  return { width: rows[0]!.length, height: rows.length, mines, rows };
}

export function positionOf({ width, height }: Size, mines: number, faces: readonly string[]): Position {
  const rows = Array.from({ length: height }, (_, y) => faces.slice(y * width, (y + 1) * width).join(""));
  return { width, height, mines, rows };
}

export function numberAt(size: Size, mines: ReadonlySet<Cell>, cell: Cell): string {
  return String(neighbours(size, cell).filter((other) => mines.has(other)).length);
}

export function coveredIn({ rows }: Position): Cell[] {
  return Array.from(rows.join("")).flatMap((face, cell) => (face === "." || face === "F" ? [cell] : []));
}

/** Cells are opened at random, with no regions, and flags are as often wrong as right. */
export function smallPosition(random: Random): Position {
  const size = { width: random.between(1, 6), height: random.between(2, 5) };
  const cells = allCells(size);
  const mines = new Set(random.sample(cells, random.between(1, Math.ceil(cells.length * 0.45))));
  const covered = new Set(random.sample([...mines], Math.min(mines.size - random.below(2), 7)));
  const safe = cells.filter((cell) => !mines.has(cell));
  for (const cell of random.sample(safe, random.between(1, Math.min(safe.length, 13 - covered.size)))) {
    covered.add(cell);
  }
  const faces = cells.map((cell) => {
    if (covered.has(cell)) return random.chance(0.2) ? "F" : ".";
    return mines.has(cell) ? "*" : numberAt(size, mines, cell);
  });
  return positionOf(size, mines.size, faces);
}

/**
 * Each covered cell's share of mines over every way to fill the covered cells. It may be told to read
 * only some numbers, or to do without the mine count.
 */
export function bruteForce(
  seen: Position,
  { only, count = true }: { only?: readonly Cell[]; count?: boolean } = {},
): Map<Cell, number> {
  const faces = seen.rows.join("");
  const covered = coveredIn(seen);
  const sumOf = (cells: Cell[], total: number): { mask: number; need: number } => ({
    mask: covered.reduce((mask, cell, bit) => (cells.includes(cell) ? mask | (1 << bit) : mask), 0),
    need: total - cells.filter((cell) => faces[cell] === "*").length,
  });
  const numbers = only ?? allCells(seen).filter((cell) => /\d/.test(faces[cell]!));
  const sums = numbers.map((cell) => sumOf(neighbours(seen, cell), Number(faces[cell])));
  if (count) sums.push(sumOf(allCells(seen), seen.mines));

  const fitting: number[] = [];
  for (let layout = 0; layout < 1 << covered.length; layout++) {
    if (sums.every(({ mask, need }) => bitsIn(layout & mask) === need)) fitting.push(layout);
  }
  return new Map(
    covered.map((cell, bit) => [
      cell,
      fitting.filter((layout) => layout & (1 << bit)).length / fitting.length,
    ]),
  );
}

function bitsIn(mask: number): number {
  let bits = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) bits++;
  return bits;
}

/** Opens what `choose` names, a cell at a time and with no regions, until it is lost, won or gives up. */
export function clears(
  size: Size,
  mines: ReadonlySet<Cell>,
  first: Cell,
  choose: (seen: Position) => Cell[],
): boolean {
  const faces = allCells(size).map(() => ".");
  let left = faces.length - mines.size;
  for (let cells = [first]; cells.length > 0; cells = choose(positionOf(size, mines.size, faces))) {
    if (cells.some((cell) => mines.has(cell))) return false;
    for (const cell of cells) faces[cell] = numberAt(size, mines, cell);
    left -= cells.length;
    if (left === 0) return true;
  }
  return false;
}
