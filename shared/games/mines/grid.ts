export const MOST_CELLS_A_SIDE = 256;

export interface Size {
  width: number;
  height: number;
}

/** A cell's place in reading order: `y * width + x`. */
export type Cell = number;

export function isOnBoard({ width, height }: Size, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function cellAt({ width }: Size, x: number, y: number): Cell {
  return y * width + x;
}

export function placeOf({ width }: Size, cell: Cell): { x: number; y: number } {
  return { x: cell % width, y: Math.floor(cell / width) };
}

export function allCells({ width, height }: Size): Cell[] {
  return Array.from({ length: width * height }, (_, cell) => cell);
}

/** For loops over a whole board, where a list for each cell would take most of the time. */
export function forEachNeighbour(size: Size, cell: Cell, visit: (other: Cell) => void, reach = 1): void {
  const { x, y } = placeOf(size, cell);
  for (let ny = y - reach; ny <= y + reach; ny++) {
    for (let nx = x - reach; nx <= x + reach; nx++) {
      if ((nx !== x || ny !== y) && isOnBoard(size, nx, ny)) visit(cellAt(size, nx, ny));
    }
  }
}

export function neighbours(size: Size, cell: Cell, reach = 1): Cell[] {
  const around: Cell[] = [];
  forEachNeighbour(size, cell, (other) => around.push(other), reach);
  return around;
}
