import { counted } from "../../../index.ts";
import { allCells, type Cell, MOST_CELLS_A_SIDE, placeOf, type Size } from "../grid.ts";
import { isMine, type Layout } from "../layout.ts";

/** A board before anyone has played on it: what every file format is read into and written from. */
export interface BoardPlan extends Size {
  /** In reading order. */
  mines: Cell[];
  /** A safe cell that is opened for the players. */
  start?: Cell;
}

/** The input is not a board, or the format cannot hold it. The message says where and why. */
export class BoardError extends Error {}

/** Nothing in the file or its name suggests that it was ever meant to be a board. */
export class NotABoard extends BoardError {}

/** Takes a remark about a file that can be read all the same. */
export type Warn = (warning: string) => void;

/** Readers call this before they size anything by a header's numbers. */
export function checkSize({ width, height }: Size): void {
  if (width < 1 || height < 1) throw new BoardError(`The board is ${width}×${height}, so it has no cell.`);
  if (width > MOST_CELLS_A_SIDE || height > MOST_CELLS_A_SIDE) {
    const most = `${MOST_CELLS_A_SIDE}×${MOST_CELLS_A_SIDE}`;
    throw new BoardError(`The board is ${width}×${height}; the most is ${most}.`);
  }
}

/** The plan of a board that can be played. The mines may come in any order. */
export function planOf({ width, height }: Size, mines: readonly Cell[], start?: Cell): BoardPlan {
  const plan: BoardPlan = { width, height, mines: mines.toSorted((a, b) => a - b) };
  checkSize(plan);
  const twice = plan.mines.find((cell, i) => cell === plan.mines[i - 1]);
  if (twice !== undefined) throw new BoardError(`The mine at ${placeText(plan, twice)} is listed twice.`);
  if (mines.length === 0) throw new BoardError("The board has no mine.");
  if (mines.length === width * height) throw new BoardError("The board has no safe cell.");
  if (start === undefined) return plan;
  if (mines.includes(start)) throw new BoardError(`The start cell, ${placeText(plan, start)}, is a mine.`);
  return { ...plan, start };
}

export function planOfLayout(size: Size, layout: Layout, start?: Cell): BoardPlan {
  checkSize(size);
  const mines = allCells(size).filter((cell) => isMine(layout, cell));
  return planOf(size, mines, start);
}

/** For formats that state the number of mines beside the cells. */
export function checkMineCount(plan: BoardPlan, stated: number): BoardPlan {
  if (plan.mines.length === stated) return plan;
  throw new BoardError(`The header says ${counted(stated, "mine")}, but the board has ${plan.mines.length}.`);
}

export function placeText(size: Size, cell: Cell): string {
  const { x, y } = placeOf(size, cell);
  return `x ${x}, y ${y}`;
}
