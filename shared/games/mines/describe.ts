import { clockText, counted } from "../../index.ts";
import { type Board, elapsed, EXPLODED } from "./board.ts";
import { cellAt, type Size } from "./grid.ts";
import { isMine, type Layout, minesAround } from "./layout.ts";

/** A row a line, then an empty line and the status. A lost board shows all its mines. */
export function describeBoard(board: Board): string {
  const shown = board.end?.result === "lost" ? board.end.layout : null;
  const rows = board.rows.map((row, y) =>
    Array.from(row, (face, x) =>
      shown !== null && isMine(shown, cellAt(board, x, y)) ? EXPLODED : face,
    ).join(" "),
  );
  return [...rows, "", ...status(board)].join("\n");
}

/** The rows of a board with every cell uncovered. */
export function describeSolution(size: Size, layout: Layout): string {
  const row = (y: number): string =>
    Array.from({ length: size.width }, (_, x) => cellAt(size, x, y))
      .map((cell) => (isMine(layout, cell) ? EXPLODED : minesAround(size, layout, cell)))
      .join(" ");
  return Array.from({ length: size.height }, (_, y) => row(y)).join("\n");
}

function status(board: Board): string[] {
  const { duel, race } = board;
  if (duel) {
    const turn = board.end
      ? duel.winner === null
        ? duel.kicked === undefined
          ? "A draw"
          : "Called off"
        : `Seat ${duel.winner} has won`
      : `Turn ${duel.turn}: seat ${duel.seat}`;
    return [...duel.sides.map(({ seat, found }) => `Seat ${seat}: ${found} of ${duel.goal}`), turn];
  }
  if (race)
    return race.runners.map(
      ({ seat, safeLeft, result }) =>
        `Seat ${seat}: ${counted(safeLeft, "safe cell")} left${result ? `, ${result}` : ""}`,
    );
  const lines = [`Mines left: ${board.minesLeft}`, `Safe cells left: ${board.safeLeft}`];
  if (board.livesAtStart > 0)
    lines.push(`${counted(board.lives, "life", "lives")} of ${board.livesAtStart} left`);
  if (board.end) {
    lines.push(
      `${board.end.result === "won" ? "Won" : "Lost"} after ${clockText(elapsed(board, board.end.at))}`,
    );
  }
  return lines;
}
