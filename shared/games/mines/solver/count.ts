// Counts the layouts of one front without listing them.
//
// The patches are filled one after another. All that the rest of the front needs to know of those
// already filled is how many mines each half-done clue has had, so layouts that agree on that share one
// state. A pass forwards counts the ways into each state, a pass backwards the ways on from it, and
// their product weighs each choice for each patch.
import type { Cell } from "../grid.ts";
import type { Front, Patch } from "./fronts.ts";
import type { Budget, Clue } from "./position.ts";
import { LEAST_TRUSTED, normalise, riskOf, ways, zeros } from "./weights.ts";

/** A state is a number in base 9 with a digit for each half-done clue. A double holds 16 of them. */
const PLACES = [1];
while (PLACES.length < 16) PLACES.push(PLACES.at(-1)! * 9);

/** Looking a state up costs about as much as this many multiplications. */
const STEPS_A_MOVE = 20;

interface Move {
  from: number;
  to: number;
  mines: number;
}

/** The weight of state `s` with `fewest + k` mines so far is at `weights[s * span + k]`. */
interface Stage {
  fewest: number;
  span: number;
  weights: number[];
}

export interface Count extends Stage {
  front: Front;
  /** What the weights of the whole front have been divided by. */
  scale: number;
  /** The weight that each mine multiplies a layout by. */
  tilt: number;
  /** Before each patch, and the moves that fill it. */
  stages: Stage[];
  moves: Move[][];
}

/** Every way to fill each patch that the clues allow, dead ends included. */
function listMoves(front: Front, budget: Budget): Move[][] | "too-hard" {
  const sparePlaces = PLACES.toReversed();
  const progress = new Map<Clue, { place: number; need: number; room: number }>();
  const layers: Move[][] = [];
  let states = [0];
  for (const { cells, clues } of front) {
    const touched = [];
    for (const clue of clues) {
      const entry = progress.get(clue) ?? {
        place: sparePlaces.pop() ?? 0,
        need: clue.need,
        room: clue.cells.length,
      };
      if (entry.place === 0) return "too-hard";
      entry.room -= cells.length;
      progress.set(clue, entry);
      touched.push(entry);
    }
    let perMine = 0;
    let finished = 0;
    for (const { place, need, room } of touched) {
      perMine += place;
      if (room > 0) continue;
      finished += place * need;
      sparePlaces.push(place);
    }

    const next = new Map<number, number>();
    const moves: Move[] = [];
    for (let from = 0; from < states.length; from++) {
      const state = states[from]!;
      let least = 0;
      let most = cells.length;
      for (const { place, need, room } of touched) {
        const lacking = need - (Math.floor(state / place) % 9);
        least = Math.max(least, lacking - room);
        most = Math.min(most, lacking);
      }
      for (let mines = least; mines <= most; mines++) {
        const after = state + mines * perMine - finished;
        if (!next.has(after)) next.set(after, next.size);
        moves.push({ from, to: next.get(after)!, mines });
      }
    }
    budget.steps -= STEPS_A_MOVE * (moves.length + clues.length);
    if (budget.steps < 0) return "too-hard";
    layers.push(moves);
    states = [...next.keys()];
  }
  return layers;
}

/** Drops the moves that lead to no layout, and numbers the states that are left from 0. */
function dropDeadEnds(layers: Move[][]): void {
  let alive = new Map([[0, 0]]);
  for (let i = layers.length - 1; i >= 0; i--) {
    const before = new Map<number, number>();
    layers[i] = layers[i]!.filter(({ to }) => alive.has(to));
    for (const move of layers[i]!) {
      if (!before.has(move.from)) before.set(move.from, before.size);
      move.from = before.get(move.from)!;
      move.to = alive.get(move.to)!;
    }
    alive = before;
  }
}

function waysToFill({ cells }: Patch, tilt: number): number[] {
  return zeros(cells.length + 1).map((_, mines) => ways(cells.length, mines, tilt));
}

/** The front's layouts by their number of mines, or `null` if it has none. */
export function countFront(front: Front, tilt: number, budget: Budget): Count | "too-hard" | null {
  const moves = listMoves(front, budget);
  if (moves === "too-hard") return moves;
  dropDeadEnds(moves);
  if (moves[0]!.length === 0) return null;

  const stages: Stage[] = [];
  let stage: Stage = { fewest: 0, span: 1, weights: [1] };
  let scale = 1;
  for (const [i, patch] of front.entries()) {
    const { span, weights } = stage;
    const layer = moves[i]!;
    budget.steps -= 3 * layer.length * span;
    if (budget.steps < 0) return "too-hard";

    let states = 0;
    let low = Infinity;
    let high = 0;
    for (const { from, to, mines } of layer) {
      states = Math.max(states, to + 1);
      for (let k = 0; k < span; k++) {
        if (weights[from * span + k] === 0) continue;
        low = Math.min(low, k + mines);
        high = Math.max(high, k + mines);
      }
    }
    const nextSpan = high - low + 1;
    const next = zeros(states * nextSpan);
    const fillings = waysToFill(patch, tilt);
    for (const { from, to, mines } of layer) {
      for (let k = 0; k < span; k++) {
        const weight = weights[from * span + k]!;
        if (weight > 0) next[to * nextSpan + k + mines - low]! += weight * fillings[mines]!;
      }
    }
    scale *= normalise(next);
    stages.push(stage);
    stage = { fewest: stage.fewest + low, span: nextSpan, weights: next };
  }
  return {
    fewest: stage.fewest,
    span: stage.span,
    weights: stage.weights,
    front,
    scale,
    tilt,
    stages,
    moves,
  };
}

/**
 * Writes the risk of each of the front's cells. `outside[k]` weighs the rest of the board when the front
 * has `fewest + k` mines. False if the weights were too far apart for the risks to be exact.
 */
export function writeRisks(count: Count, outside: number[], risks: Map<Cell, number>): boolean {
  let after: Stage = { fewest: count.fewest, span: count.span, weights: outside };
  let isExact = true;
  for (let i = count.front.length - 1; i >= 0; i--) {
    const patch = count.front[i]!;
    const { fewest, span, weights } = count.stages[i]!;
    const fillings = waysToFill(patch, count.tilt);
    const onwards = zeros(weights.length);
    let mine = 0;
    let safe = 0;
    for (const { from, to, mines } of count.moves[i]!) {
      const shift = to * after.span + mines + fewest - after.fewest;
      for (let k = 0; k < span; k++) {
        const into = weights[from * span + k]!;
        if (into === 0) continue;
        const on = after.weights[shift + k]! * fillings[mines]!;
        onwards[from * span + k]! += on;
        mine += into * on * mines;
        safe += into * on * (patch.cells.length - mines);
      }
    }
    normalise(onwards);
    isExact &&= mine + safe > LEAST_TRUSTED;
    for (const cell of patch.cells) risks.set(cell, riskOf(mine, safe));
    after = { fewest, span, weights: onwards };
  }
  return isExact;
}
