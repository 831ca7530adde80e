// The risk of each cell of a puzzle. Fronts are counted apart, then tied together by the mine count.
//
// Every mine multiplies a layout's weight by the same `tilt`, the odds of a mine in an average cell. All
// layouts have the same number of mines, so no risk changes. But each front's heaviest weights are then
// near its likely number of mines, and thousands of fronts can be multiplied within a double's range.
import type { Cell } from "../grid.ts";
import { type Count, countFront, writeRisks } from "./count.ts";
import { deduce } from "./deduce.ts";
import { type Front, frontsOf } from "./fronts.ts";
import type { Budget, Clue, Puzzle } from "./position.ts";
import { LEAST_TRUSTED, LEAST_WEIGHT, normalise, riskOf, uncertain, ways, zeros } from "./weights.ts";

export interface Weighed {
  /** For the cells that appear in a clue. 0 and 1 are proven even when the rest is not exact. */
  risks: Map<Cell, number>;
  /** The risk of every other covered cell, or `null` if there is none. */
  elsewhere: number | null;
  exact: boolean;
  /** How many layouts fit, or `null` if that is unknown or more than a double holds. */
  layouts: number | null;
}

interface Survey {
  /** So far only of the cells that one or two numbers decide. */
  risks: Map<Cell, number>;
  knownMines: number;
  counts: Count[];
  tooHard: Front[];
}

/** Reading a clue costs about as much as this many multiplications. */
const STEPS_A_CLUE = 300;

function survey(clues: readonly Clue[], tilt: number, budget: Budget): Survey | null {
  const deduced = deduce(clues, 2);
  if (!deduced) return null;
  const found: Survey = { risks: new Map(), knownMines: deduced.mines.length, counts: [], tooHard: [] };
  for (const cell of deduced.safe) found.risks.set(cell, 0);
  for (const cell of deduced.mines) found.risks.set(cell, 1);
  // Small fronts go first, so that one huge front cannot use up their steps.
  for (const front of frontsOf(deduced.rest).sort((a, b) => a.length - b.length)) {
    const count = countFront(front, tilt, budget);
    if (count === null) return null;
    if (count === "too-hard") found.tooHard.push(front);
    else found.counts.push(count);
  }
  budget.steps -= STEPS_A_CLUE * clues.length;
  return found;
}

function weighApart({ counts, risks }: Survey): void {
  for (const count of counts) writeRisks(count, zeros(count.span).fill(1), risks);
}

/** What the numbers prove without the mine count: the cells that are surely safe and surely mines. */
export function provenBy(clues: readonly Clue[], budget: Budget): { safe: Cell[]; mines: Cell[] } | null {
  const found = survey(clues, 1, budget);
  if (!found) return null;
  weighApart(found);
  const cells = [...found.risks.keys()];
  return {
    safe: cells.filter((cell) => found.risks.get(cell) === 0),
    mines: cells.filter((cell) => found.risks.get(cell) === 1),
  };
}

/** `null` if no layout fits. */
export function weigh(puzzle: Puzzle, budget: Budget): Weighed | null {
  if (puzzle.mines < 0 || puzzle.mines > puzzle.covered) return null;
  const tilt = (puzzle.mines + 1) / (puzzle.covered - puzzle.mines + 1);
  const found = survey(puzzle.clues, tilt, budget);
  if (!found) return null;
  const { risks, counts, tooHard } = found;

  // The cells of a front that is too hard count as if no number touched them. That allows more layouts
  // and never fewer, so whatever is proven stays true.
  let cells = puzzle.covered - risks.size;
  let span = 1;
  let steps = 0;
  for (const count of counts) {
    for (const patch of count.front) cells -= patch.cells.length;
    steps += 3 * span * count.span;
    span += count.span - 1;
  }
  const mines = puzzle.mines - found.knownMines;
  const canTie = counts.length === 0 || steps <= Math.max(budget.steps, STEPS_A_CLUE * puzzle.clues.length);
  if (canTie) budget.steps -= steps;
  const weighed = canTie ? tie(found, cells, mines, tilt) : estimate(found, cells, puzzle);
  if (!weighed || tooHard.length === 0) return weighed;

  const { elsewhere } = weighed;
  for (const patch of tooHard.flat()) {
    const shares = patch.clues.map((clue) => clue.need / clue.cells.length);
    const share = shares.reduce((sum, each) => sum + each) / shares.length;
    for (const cell of patch.cells) risks.set(cell, elsewhere === 0 || elsewhere === 1 ? elsewhere : share);
  }
  return { risks, elsewhere: risks.size < puzzle.covered ? elsewhere : null, exact: false, layouts: null };
}

/** Does without the mine count, as if the board had no end. */
function estimate(found: Survey, cells: number, { mines, covered }: Puzzle): Weighed {
  weighApart(found);
  let left = mines;
  for (const risk of found.risks.values()) left -= risk;
  const elsewhere = cells > 0 ? uncertain(left > 0 && left < cells ? left / cells : mines / covered) : null;
  return { risks: found.risks, elsewhere, exact: false, layouts: null };
}

/** Shares `mines` among the counted fronts and the `cells` that no number touches, in every way. */
function tie({ risks, counts }: Survey, cells: number, mines: number, tilt: number): Weighed | null {
  // `before[i][k]` weighs the first `i` fronts holding `k` mines more than their fewest.
  const before = [[1]];
  let spare = mines;
  let scale = 1;
  for (const count of counts) {
    const last = before.at(-1)!;
    const next = zeros(last.length + count.span - 1);
    for (let j = 0; j < count.span; j++) {
      for (let k = 0; k < last.length; k++) next[k + j]! += last[k]! * count.weights[j]!;
    }
    scale *= count.scale * normalise(next);
    spare -= count.fewest;
    before.push(next);
  }

  const fronts = before.at(-1)!;
  const most = Math.min(spare, cells);
  const least = Math.max(0, spare - fronts.length + 1);
  if (least > most) return null;
  // Binomials are built outwards from the heaviest, by ratios, since they overflow on their own.
  const peak = Math.min(Math.max(Math.floor(((cells + 1) * tilt) / (1 + tilt)), least), most);
  let after = zeros(fronts.length);
  after[spare - peak] = 1;
  for (let n = peak + 1; n <= most; n++) {
    after[spare - n] = Math.max((after[spare - n + 1]! * tilt * (cells - n + 1)) / n, LEAST_WEIGHT);
  }
  for (let n = peak - 1; n >= least; n--) {
    after[spare - n] = Math.max((after[spare - n - 1]! * (n + 1)) / (tilt * (cells - n)), LEAST_WEIGHT);
  }

  let total = 0;
  let mine = 0;
  let safe = 0;
  for (let n = least; n <= most; n++) {
    const weight = fronts[spare - n]! * after[spare - n]!;
    total += weight;
    mine += weight * n;
    safe += weight * (cells - n);
  }
  if (total === 0) return null;
  let exact = total > LEAST_TRUSTED;

  for (let i = counts.length - 1; i >= 0; i--) {
    const count = counts[i]!;
    const earlier = before[i]!;
    const outside = zeros(count.span);
    const onwards = zeros(earlier.length);
    for (let j = 0; j < count.span; j++) {
      for (let k = 0; k < earlier.length; k++) {
        outside[j]! += earlier[k]! * after[k + j]!;
        onwards[k]! += count.weights[j]! * after[k + j]!;
      }
    }
    const isTrusted = normalise(outside) > LEAST_TRUSTED;
    exact = writeRisks(count, outside, risks) && isTrusted && exact;
    normalise(onwards);
    after = onwards;
  }

  for (let n = peak; n < mines; n++) scale /= tilt;
  const layouts = total * scale * ways(cells, peak, 1);
  const isHeld = exact && layouts > 0.5 && layouts < Infinity;
  return { risks, elsewhere: cells > 0 ? riskOf(mine, safe) : null, exact, layouts: isHeld ? layouts : null };
}
