// The solver's part in the rules. It is slow, so it is asked for as a job and done off the event loop.
import type { Seat, Streams, SystemInput } from "../../index.ts";
import type { MinesAction } from "./actions.ts";
import { isToMove } from "./board.ts";
import type { Dimensions } from "./config.ts";
import { chordable, openable, unlessOnBoard } from "./digging.ts";
import { type Cell, cellAt } from "./grid.ts";
import { drawnStart, laysAtStart } from "./laying.ts";
import { isMine } from "./layout.ts";
import { hasSafeCell, hintFor } from "./solver/hint.ts";
import { layNoGuess } from "./solver/no-guess.ts";
import type { Position } from "./solver/position.ts";
import { boardOf, type MinesState } from "./state.ts";

export type Job =
  | { do: "lay"; size: Dimensions; first: Cell | null }
  | { do: "hint" | "review"; position: Position };

export function job(state: MinesState, input: MinesAction | SystemInput, seat: Seat | null): Job | null {
  const { config, layout } = state;
  if (config.mode === "duel" || config.classic) return null;
  const board = boardOf(state, seat);
  const size = { width: board.width, height: board.height, mines: board.mines };
  if (input.type === "@start")
    return config.noGuess && laysAtStart(state) ? { do: "lay", size, first: null } : null;
  if (!isToMove(board, seat)) return null;
  if (input.type === "hint") return { do: "hint", position: { ...size, rows: board.rows } };
  if ((input.type !== "open" && input.type !== "chord") || unlessOnBoard(board, input)) return null;

  // Only a move that will be taken has a job, or the time of a refusal would tell where the mines are.
  const cell = cellAt(board, input.x, input.y);
  const cells = input.type === "open" ? openable(board, cell) : chordable(board, cell);
  if (!Array.isArray(cells)) return null;
  if (layout === "") return config.noGuess ? { do: "lay", size, first: cell } : null;
  const isFatal = cells.filter((other) => isMine(layout, other)).length >= board.lives;
  return isFatal ? { do: "review", position: { ...size, rows: board.rows } } : null;
}

export function prepare(work: Job, random: Streams): unknown {
  if (work.do === "lay")
    return layNoGuess(
      work.size,
      work.size.mines,
      work.first ?? drawnStart(work.size, random),
      random("board"),
    );
  return work.do === "hint" ? hintFor(work.position) : hasSafeCell(work.position);
}
