import { clockText } from "../../../shared/index.ts";
import type { Board, Runner } from "../../../shared/games/mines/board.ts";

const STOPPED = { lost: "out", left: "left", kicked: "kicked", away: "away" };

export function preciseTime(ms: number): string {
  return `${clockText(ms)}.${Math.floor(ms / 100) % 10}`;
}

export function progressOf({ width, height, mines }: Board, runner: Runner): number {
  return Math.floor((1 - runner.safeLeft / (width * height - mines)) * 100);
}

export function standingOf(board: Board, runner: Runner): string {
  if (runner.result === "won") return `✓ ${preciseTime((runner.at ?? 0) - (board.startedAt ?? 0))}`;
  return `${runner.result ? `${STOPPED[runner.result]}, ` : ""}${progressOf(board, runner)}%`;
}
