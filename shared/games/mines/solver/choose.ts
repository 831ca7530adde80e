// The cell that a bot opens. Each strength reasons further than the one below it.
import type { Random, Strength } from "../../../index.ts";
import { type Cell, cellAt } from "../grid.ts";
import { deduce } from "./deduce.ts";
import { bestGuess } from "./guess.ts";
import {
  type Clue,
  clueAt,
  cluesByCell,
  coveredCells,
  isUntouched,
  type Position,
  possible,
  puzzleOf,
} from "./position.ts";
import { weigh } from "./weigh.ts";

/** Bots move on the server's event loop, so they get some milliseconds of work and no more. */
const MOST_STEPS = 1_500_000;

/** About how many mines an opened region hands to the opponent in a duel, against one for a find. */
const COST_OF_A_REGION = 1.5;

/**
 * A cell that is likely to be safe. `weak` reads one number at a time and guesses blindly. `fair` compares
 * two and guesses by a rule of thumb. `strong` counts every layout and looks one move past a guess.
 */
export function chooseCell(position: Position, strength: Strength, random: Random): Cell {
  const puzzle = puzzleOf(position);
  if (isUntouched(position, puzzle)) return firstCell(position, strength, random);

  const plain = possible(deduce(puzzle.clues, 1));
  if (plain.safe.length > 0) return random.pick(plain.safe);
  if (strength === "weak") return random.pick(undecided(position, plain.mines));

  const { safe, mines, rest } = possible(deduce(plain.rest, 2));
  if (safe.length > 0) return random.pick(safe);
  if (strength === "fair") {
    const cells = undecided(position, [...plain.mines, ...mines]);
    const risk = roughRisk(rest, (puzzle.mines - plain.mines.length - mines.length) / cells.length);
    return bestOf(cells, (cell) => -risk(cell), random);
  }

  const budget = { steps: MOST_STEPS };
  const weighed = possible(weigh(puzzle, budget));
  const proven = coveredCells(position).filter(
    (cell) => (weighed.risks.get(cell) ?? weighed.elsewhere) === 0,
  );
  return proven.length > 0 ? random.pick(proven) : bestGuess(position, puzzle, weighed, budget);
}

/** A cell that is likely to be a mine, for a duel. Only `strong` minds what a miss would give away. */
export function chooseMine(position: Position, strength: Strength, random: Random): Cell {
  const puzzle = puzzleOf(position);
  const { safe, mines, rest } = possible(deduce(puzzle.clues, strength === "weak" ? 1 : 2));
  if (mines.length > 0) return random.pick(mines);
  const cells = undecided(position, safe);
  if (strength === "weak") return random.pick(cells);
  if (strength === "fair") return bestOf(cells, roughRisk(rest, puzzle.mines / cells.length), random);

  const { risks, elsewhere } = possible(weigh(puzzle, { steps: MOST_STEPS }));
  const risk = (cell: Cell): number => risks.get(cell) ?? elsewhere!;
  const chanceOfZero = (cell: Cell): number => {
    const clue = clueAt(position, cell, 0);
    return clue.need < 0
      ? 0
      : clue.cells.reduce((chance, other) => chance * (1 - risk(other)), 1 - risk(cell));
  };
  return bestOf(cells, (cell) => risk(cell) - COST_OF_A_REGION * chanceOfZero(cell), random);
}

/**
 * The first cell opens a region. A few cells in from a corner that region is nearly as large as in the
 * middle, and it often takes in the corner, where guesses are otherwise common.
 */
function firstCell(position: Position, strength: Strength, random: Random): Cell {
  const { width, height } = position;
  if (strength !== "strong") return random.below(width * height);
  return cellAt(position, Math.min(3, width >> 2), Math.min(3, height >> 2));
}

/** The covered cells other than `decided`, or all of them if that leaves none. */
function undecided(position: Position, decided: Cell[]): Cell[] {
  const covered = coveredCells(position);
  const skipped = new Set(decided);
  return skipped.size < covered.length ? covered.filter((cell) => !skipped.has(cell)) : covered;
}

/** Judges a cell by the worst of the numbers beside it, each taken alone. */
function roughRisk(clues: readonly Clue[], density: number): (cell: Cell) => number {
  const byCell = cluesByCell(clues);
  return (cell) =>
    Math.max(...(byCell.get(cell)?.map(({ need, cells }) => need / cells.length) ?? [density]));
}

function bestOf(cells: Cell[], worth: (cell: Cell) => number, random: Random): Cell {
  const worths = cells.map(worth);
  const best = worths.reduce((a, b) => Math.max(a, b));
  return random.pick(cells.filter((_, i) => worths[i] === best));
}
