// How often each bot clears an advanced board with one life, and how long it thinks.
import type { Strength } from "../../../shared/core/game.ts";
import { Random } from "../../../shared/core/random.ts";
import { evolveBoard, freshBoard } from "../../../shared/games/mines/board.ts";
import { isMine, type Layout, layMines } from "../../../shared/games/mines/layout.ts";
import { uncover } from "../../../shared/games/mines/region.ts";
import { chooseCell } from "../../../shared/games/mines/solver/choose.ts";
import { printTable, quantile } from "../table.ts";

const ADVANCED = { width: 30, height: 16, mines: 99 };
const BOARDS = 2000;
const SEED = new TextEncoder().encode("bots");

function wins(strength: Strength, game: number, moveTimes: number[]): boolean {
  const board = freshBoard(ADVANCED);
  const random = new Random(SEED, `bot ${game}`);
  let layout: Layout | undefined;
  while (board.safeLeft > 0) {
    const began = performance.now();
    const cell = chooseCell(board, strength, random);
    moveTimes.push(performance.now() - began);
    layout ??= layMines(board, board.mines, cell, new Random(SEED, `board ${game}`));
    if (isMine(layout, cell)) return false;
    evolveBoard(board, { type: "opened", seat: null, from: cell, runs: uncover(board, layout, [cell]) });
  }
  return true;
}

export async function benchBots(): Promise<void> {
  const rows = [["Bot", `Wins of ${BOARDS}`, "Rate, 95% interval", "Median move", "99th", "99.9th"]];
  for (const strength of ["weak", "fair", "strong"] as const) {
    const moveTimes: number[] = [];
    let won = 0;
    for (let game = 0; game < BOARDS; game++) if (wins(strength, game, moveTimes)) won++;
    const rate = won / BOARDS;
    const margin = 1.96 * Math.sqrt((rate * (1 - rate)) / BOARDS);
    rows.push([
      strength,
      String(won),
      `${(100 * rate).toFixed(1)}% ± ${(100 * margin).toFixed(1)}`,
      ...[0.5, 0.99, 0.999].map((share) => `${quantile(moveTimes, share).toFixed(2)} ms`),
    ]);
  }
  printTable(rows);
}
