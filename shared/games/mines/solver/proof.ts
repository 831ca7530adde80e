// Finds few numbers that are enough to prove a cell safe.
import type { Cell } from "../grid.ts";
import { compare } from "./deduce.ts";
import { type Budget, type Clue, cluesByCell, type Puzzle } from "./position.ts";
import { provenBy, weigh } from "./weigh.ts";

export interface Proof {
  cell: Cell;
  clues: readonly Clue[];
  /** The cells that these clues show to be mines. */
  mines: Cell[];
}

/** The mines that the clues show, if they also prove the cell safe. */
type Check = (clues: readonly Clue[]) => Cell[] | null;

/** How many safe cells are tried for the shortest proof. */
const MOST_TRIED = 16;

export function proofByOneOrTwo(clues: readonly Clue[]): Proof | null {
  const satisfied = clues.find(({ need, cells }) => need === 0 && cells.length > 0);
  if (satisfied) return { cell: satisfied.cells[0]!, clues: [satisfied], mines: [] };

  let proof: Proof | null = null;
  for (const sharing of cluesByCell(clues).values()) {
    for (const clue of sharing) {
      for (const other of sharing) {
        const found = compare(clue, other);
        const cell = found?.safe[0];
        if (!found || cell === undefined) continue;
        // A number with only mines around it is the easiest thing on a board to see.
        if (clue.need === clue.cells.length) return { cell, clues: [clue, other], mines: [...clue.cells] };
        proof ??= { cell, clues: [clue, other], mines: found.mines };
      }
    }
  }
  return proof;
}

/** `proven` is what all of the clues prove together. One and two numbers are known not to be enough. */
export function proofByMany(
  clues: readonly Clue[],
  proven: { safe: Cell[]; mines: Cell[] },
  budget: Budget,
): Proof {
  const byCell = cluesByCell(clues);
  let best: Proof = { cell: proven.safe[0]!, clues, mines: proven.mines };
  for (const cell of proven.safe.slice(0, MOST_TRIED)) {
    if (best.clues.length === 3 || budget.steps <= 0) break;
    const check: Check = (some) => {
      const found = provenBy(some, budget);
      return found?.safe.includes(cell) ? found.mines : null;
    };
    const near = nearestFirst(cell, byCell);
    for (let count = 8; budget.steps > 0; count *= 2) {
      const some = near.slice(0, count);
      const mines = check(some);
      const proof = mines && shorten({ cell, clues: some, mines }, check, budget);
      if (proof && proof.clues.length < best.clues.length) best = proof;
      if (proof || count >= near.length) break;
    }
  }
  return best;
}

/** For a cell that is safe only because of the mine count. `risks` are those of the whole puzzle. */
export function proofByCount(puzzle: Puzzle, cell: Cell, risks: Map<Cell, number>, budget: Budget): Proof {
  const minesOf = (known: Map<Cell, number>): Cell[] => [...known.keys()].filter((c) => known.get(c) === 1);
  const check: Check = (clues) => {
    const weighed = weigh({ ...puzzle, clues }, budget);
    return weighed && (weighed.risks.get(cell) ?? weighed.elsewhere) === 0 ? minesOf(weighed.risks) : null;
  };
  return shorten({ cell, clues: puzzle.clues, mines: minesOf(risks) }, check, budget);
}

/** The clues that are linked to the cell through shared cells. */
function nearestFirst(cell: Cell, byCell: Map<Cell, Clue[]>): Clue[] {
  const linked = new Set(byCell.get(cell));
  for (const clue of linked) {
    for (const shared of clue.cells) for (const other of byCell.get(shared)!) linked.add(other);
  }
  return [...linked];
}

/** Leaves out every clue that it can, the last first, and long runs before single ones. */
function shorten(whole: Proof, check: Check, budget: Budget): Proof {
  let proof = whole;
  for (let run = Math.max(1, whole.clues.length >> 1); run >= 1; run >>= 1) {
    for (let end = proof.clues.length; end > 0 && budget.steps > 0; end -= run) {
      const clues = [...proof.clues.slice(0, Math.max(0, end - run)), ...proof.clues.slice(end)];
      const mines = check(clues);
      if (mines) proof = { cell: proof.cell, clues, mines };
    }
  }
  return proof;
}
