// `.mine`, a position of JSMinesweeper: `WIDTHxHEIGHTxMINES`, then a character a cell.
import { counted } from "../../../index.ts";
import { layoutOf, minesAround } from "../layout.ts";
import { BoardError, type BoardPlan, checkSize, placeText, planOf } from "./board-plan.ts";
import type { Line } from "./lines.ts";
import { cellsShowing, facesOf } from "./rows.ts";

const HEADER = /^(\d{1,9}) ?[x×] ?(\d{1,9}) ?[x×] ?(\d{1,9})$/i;
const LEGEND = "A position has 0 to 8, H, F, M and ?.";

export function looksLikePosition(lines: Line[]): boolean {
  return lines.some(({ text }) => HEADER.test(text));
}

export function readPosition(lines: Line[]): BoardPlan {
  const headerAt = lines.findIndex(({ text }) => HEADER.test(text));
  const header = HEADER.exec(lines[headerAt]?.text ?? "");
  if (!header)
    throw new BoardError("A .mine position starts with its width, height and mines, as in 9x9x10.");
  const size = { width: Number(header[1]), height: Number(header[2]) };
  const count = Number(header[3]);
  checkSize(size);

  const faces = facesOf(size, lines.slice(headerAt + 1), /[^0-8HFMhfm?]/u, LEGEND).toUpperCase();
  const mines = cellsShowing(faces, "FM?");
  if (mines.length < count) {
    throw new BoardError(`This position does not place every mine: it shows ${mines.length} of ${count}.`);
  }
  if (mines.length > count) {
    throw new BoardError(
      `This position marks ${counted(mines.length, "mine")}, but its header says ${count}.`,
    );
  }
  // The flags are a player's opinion. The open numbers can show it to be wrong.
  const layout = layoutOf(size, mines);
  const wrong = cellsShowing(faces, "012345678").find(
    (cell) => minesAround(size, layout, cell) !== Number(faces[cell]),
  );
  if (wrong !== undefined) {
    throw new BoardError(
      `The ${faces[wrong]} at ${placeText(size, wrong)} does not agree with the mines marked around it.`,
    );
  }
  return planOf(size, mines);
}
