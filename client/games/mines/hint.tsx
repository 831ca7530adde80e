import type { JSX } from "preact";
import { type Cell, placeOf } from "../../../shared/games/mines/grid.ts";
import { explainHint } from "../../../shared/games/mines/solver/explain-hint.ts";
import { placeStyle } from "../../index.ts";
import type { MinesSession } from "./scene.ts";

/** The hint's reasoning on the board: the numbers that it reads, the mines that they force, and its cell. */
export function HintMarks({ session }: { session: MinesSession }): JSX.Element | null {
  const board = session.watch();
  const { hint } = board;
  if (!hint || board.end || hint.reason === "first") return null;
  const mark = (cell: Cell, kind: string, sign = ""): JSX.Element => (
    <div
      key={cell}
      class={`aim hint-mark ${kind}`}
      style={placeStyle(placeOf(board, cell))}
      aria-hidden="true"
    >
      {sign}
    </div>
  );
  return (
    <>
      {hint.clues.map((cell) => mark(cell, "clue"))}
      {hint.mines.map((cell) => mark(cell, "mine", cell in board.flags ? "" : "×"))}
      {mark(hint.cell, "cell", hint.risk === 0 ? "!" : "?")}
    </>
  );
}

export function HintText({ session }: { session: MinesSession }): JSX.Element | null {
  const board = session.watch();
  const { hint } = board;
  if (!hint) return null;
  const { x, y } = placeOf(board, hint.cell);
  const rows = [hint.cell, ...hint.clues].map((cell) => placeOf(board, cell).y);
  const middle = (Math.min(...rows) + Math.max(...rows)) / 2;
  // It keeps out of the way of the cells that it speaks of.
  return (
    <p class={middle < board.height / 2 ? "hint-text" : "hint-text high"} role="status">
      {hint.reason !== "first" && `Row ${y + 1}, column ${x + 1}. `}
      {explainHint(board, hint)}
    </p>
  );
}
