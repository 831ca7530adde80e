// No-guess generation beside Simon Tatham's Mines. It reports processor time, so ours is that too.
import { execFileSync } from "node:child_process";
import { Random } from "../../../shared/core/random.ts";
import type { Dimensions } from "../../../shared/games/mines/config.ts";
import { layNoGuess } from "../../../shared/games/mines/solver/no-guess.ts";
import { printTable } from "../table.ts";
import { findSgtMines } from "./sgt-mines.ts";

const BOARDS = 200;
const SIZES: Dimensions[] = [
  { width: 30, height: 16, mines: 99 },
  { width: 24, height: 24, mines: 115 },
  { width: 30, height: 16, mines: 170 },
];

/** Milliseconds a board, with no warm-up. The first cell is random, as it is in theirs. */
function timeOurs(size: Dimensions): number {
  const random = new Random(new TextEncoder().encode("t"), "no-guess");
  const began = process.cpuUsage();
  for (let i = 0; i < BOARDS; i++) {
    const layout = layNoGuess(size, size.mines, random.below(size.width * size.height), random);
    if (layout === null)
      throw new Error(`Board ${i} of ${size.width}×${size.height}/${size.mines} was refused.`);
  }
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1000 / BOARDS;
}

function timeTheirs(program: string, { width, height, mines }: Dimensions): number {
  const flags = ["--time-generation", "--generate", String(BOARDS), `${width}x${height}n${mines}#t`];
  const times = [...execFileSync(program, flags, { encoding: "utf8" }).matchAll(/: (\d+\.\d+)$/gm)];
  if (times.length !== BOARDS) throw new Error(`sgt-mines timed ${times.length} boards, not ${BOARDS}.`);
  return (1000 * times.reduce((sum, [, seconds]) => sum + Number(seconds), 0)) / BOARDS;
}

export async function benchNoGuess(): Promise<void> {
  const program = findSgtMines();
  if (program === null)
    console.log("sgt-mines is not installed (Debian: sgt-puzzles), so only ours is timed.");
  const rows = SIZES.map((size) => {
    const ours = timeOurs(size);
    const theirs = program === null ? null : timeTheirs(program, size);
    return [
      `${size.width}×${size.height}/${size.mines}`,
      `${ours.toFixed(2)} ms`,
      theirs === null ? "–" : `${theirs.toFixed(2)} ms`,
      theirs === null ? "–" : `${(theirs / ours).toFixed(1)}×`,
    ];
  });
  printTable([["No-guess board", "Parea", "sgt-mines", "Times as fast"], ...rows]);
}
