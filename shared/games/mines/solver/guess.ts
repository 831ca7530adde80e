// The best guess is not always the safest cell: a guess that survives but tells nothing only leads to
// the next. So the safest few are each tried with every number that they could show.
import { type Cell, neighbours } from "../grid.ts";
import { type Budget, type Clue, clueAt, coveredCells, type Position, type Puzzle } from "./position.ts";
import { weigh, type Weighed } from "./weigh.ts";

/** A cell is worth a look if it is at least this share as likely to be safe as the safest. */
const NEARLY_AS_SAFE = 0.9;
const MOST_ON_FRONTS = 8;
const MOST_ELSEWHERE = 4;
/** What a guess that leads to a safe move is worth, beyond surviving that move. */
const PROGRESS_BONUS = 0.1;

export function bestGuess(position: Position, puzzle: Puzzle, weighed: Weighed, budget: Budget): Cell {
  const { risks, elsewhere, layouts } = weighed;
  const safety = (cell: Cell): number => 1 - (risks.get(cell) ?? elsewhere!);
  const onFronts = [...risks.keys()].sort((a, b) => safety(b) - safety(a)).slice(0, MOST_ON_FRONTS);
  const cells = [...onFronts, ...promisingElsewhere(position, risks)].sort((a, b) => safety(b) - safety(a));
  let best = cells[0]!;
  if (layouts === null) return best;

  const leastSafety = safety(best) * NEARLY_AS_SAFE;
  const isMine = (cell: Cell): boolean => risks.get(cell) === 1;
  const unsettled = without(puzzle, isMine, [...risks.keys()].filter(isMine).length, true);
  let bestWorth = 0;
  for (const cell of cells) {
    if (safety(cell) < leastSafety || safety(cell) * (1 + PROGRESS_BONUS) <= bestWorth) break;
    const around = clueAt(position, cell, 0).cells.filter((other) => !isMine(other));
    const weight = weightOfOpening(unsettled, cell, around, budget);
    if (weight === null) break;
    if (weight / layouts > bestWorth) [best, bestWorth] = [cell, weight / layouts];
  }
  return best;
}

/** Of the cells that touch no number, those with the fewest such neighbours, as they tell the most. */
function promisingElsewhere(position: Position, risks: Map<Cell, number>): Cell[] {
  const { width, height } = position;
  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  const untouched = new Set(coveredCells(position).filter((cell) => !risks.has(cell)));
  const besideFronts = [...risks.keys()].flatMap((cell) => neighbours(position, cell));
  return [...new Set([...corners, ...besideFronts, ...[...untouched].slice(0, 1)])]
    .filter((cell) => untouched.has(cell))
    .map((cell) => ({
      cell,
      unknown: neighbours(position, cell).reduce(
        (sum, c) => sum + (untouched.has(c) ? 1 : riskSpread(risks.get(c))),
        0,
      ),
    }))
    .sort((a, b) => a.unknown - b.unknown)
    .slice(0, MOST_ELSEWHERE)
    .map(({ cell }) => cell);
}

/** A neighbour on a front blurs a new number less than one of which nothing is known. */
function riskSpread(risk: number | undefined): number {
  return risk === undefined || risk === 1 ? 0 : 0.5;
}

/** The puzzle once `count` cells are known to be all mines or all safe. */
function without(puzzle: Puzzle, isKnown: (cell: Cell) => boolean, count: number, areMines: boolean): Puzzle {
  const clues = puzzle.clues.flatMap((clue): Clue[] => {
    const cells = clue.cells.filter((cell) => !isKnown(cell));
    const need = clue.need - (areMines ? clue.cells.length - cells.length : 0);
    return cells.length > 0 ? [{ cell: clue.cell, need, cells }] : [];
  });
  return { clues, covered: puzzle.covered - count, mines: puzzle.mines - (areMines ? count : 0) };
}

/** The layouts in which the cell is safe and the next move is too. `null` when the steps run out. */
function weightOfOpening(puzzle: Puzzle, cell: Cell, around: Cell[], budget: Budget): number | null {
  const opened = without(puzzle, (other) => other === cell, 1, false);
  let weight = 0;
  for (let need = 0; need <= around.length; need++) {
    if (budget.steps <= 0) return null;
    const clues = around.length > 0 ? [...opened.clues, { cell, need, cells: around }] : opened.clues;
    const next = weigh({ ...opened, clues }, budget);
    if (!next) continue;
    if (next.layouts === null) return null;
    let risk = next.elsewhere ?? 1;
    for (const other of next.risks.values()) risk = Math.min(risk, other);
    // With only mines left the board is won.
    weight += next.layouts * (risk === 0 || risk === 1 ? 1 + PROGRESS_BONUS : 1 - risk);
  }
  return weight;
}
