import { counted, excerpt } from "../../../index.ts";
import type { Cell, Size } from "../grid.ts";
import { BoardError } from "./board-plan.ts";
import { cellsOf, type Line } from "./lines.ts";

/** The cells of rows whose size a header has stated, a character each in reading order. */
export function facesOf(size: Size, rows: Line[], notACell: RegExp, legend: string): string {
  if (rows.length !== size.height) {
    throw new BoardError(`The header says ${counted(size.height, "row")}, but the board has ${rows.length}.`);
  }
  return rows
    .map((row) => {
      const cells = cellsOf(row);
      const stranger = notACell.exec(cells)?.[0];
      if (stranger !== undefined) {
        throw new BoardError(`Line ${row.number} has "${excerpt(stranger)}", which is not a cell. ${legend}`);
      }
      if (cells.length !== size.width) {
        throw new BoardError(
          `Line ${row.number} has ${counted(cells.length, "cell")}, but the header says ${size.width}.`,
        );
      }
      return cells;
    })
    .join("");
}

export function cellsShowing(faces: string, wanted: string): Cell[] {
  return Array.from(faces).flatMap((face, cell) => (wanted.includes(face) ? [cell] : []));
}
