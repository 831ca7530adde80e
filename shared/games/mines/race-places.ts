// Who has done how well in a race. The rules and the end screen both go by this.
import type { Seat } from "../../index.ts";
import type { Board, Race, Runner } from "./board.ts";

/** A point for each cell, and for a cleared board one more for each millisecond that was left. */
function progressPoints({ width, height, mines, race }: Board, { safeLeft, result, at }: Runner): number {
  const { endsAt } = race as Race;
  return width * height - mines - safeLeft + (result === "won" ? Math.max(0, endsAt - (at ?? endsAt)) : 0);
}

/** Whoever goes before their race is run has no points. */
export function racePoints(board: Board, runner: Runner): number {
  return runner.result === "left" || runner.result === "kicked" ? 0 : progressPoints(board, runner);
}

/** Kicks have left nobody to race against. */
export function isCalledOff({ runners }: Race): boolean {
  return runners.filter(({ result }) => result !== "kicked").length < 2;
}

/** Several after a tie. None if a kick decided it: the kicked racer was furthest, or was the only rival. */
export function raceWinners(board: Board): Seat[] {
  const { runners } = board.race as Race;
  const kicked = runners.filter(({ result }) => result === "kicked");
  const best = Math.max(...runners.map((runner) => racePoints(board, runner)));
  if (isCalledOff(board.race as Race) || kicked.some((runner) => progressPoints(board, runner) > best))
    return [];
  return runners.filter((runner) => racePoints(board, runner) === best).map(({ seat }) => seat);
}
