// Numbers of layouts outgrow a double on a big board, so only their proportions are kept.

/**
 * No weight above zero is allowed to fall below this. A product of two then never rounds to zero, so
 * zero always means "impossible", and a cell is never called safe because of rounding.
 */
export const LEAST_WEIGHT = 1e-120;

/** A sum of products that is smaller than this may owe too much to `LEAST_WEIGHT` to be exact. */
export const LEAST_TRUSTED = 1e-90;

/** Scales the weights so that the greatest is 1, and returns what it was. */
export function normalise(weights: number[]): number {
  let most = 0;
  for (const weight of weights) if (weight > most) most = weight;
  for (let i = 0; i < weights.length; i++) {
    if (weights[i]! > 0) weights[i] = Math.max(weights[i]! / most, LEAST_WEIGHT);
  }
  return most;
}

export function zeros(length: number): number[] {
  const weights: number[] = [];
  for (let i = 0; i < length; i++) weights.push(0);
  return weights;
}

/** The chance of a mine. It is 0 or 1 only when the other case is impossible. */
export function riskOf(mine: number, safe: number): number {
  if (mine === 0) return 0;
  return safe === 0 ? 1 : uncertain(mine / (mine + safe));
}

export function uncertain(risk: number): number {
  return Math.min(Math.max(risk, LEAST_WEIGHT), 1 - Number.EPSILON);
}

/** The ways to choose `count` of `cells`, times `each` for every one chosen. */
export function ways(cells: number, count: number, each: number): number {
  let product = 1;
  for (let i = 0; i < count && product < Infinity; i++) product = (product * (cells - i) * each) / (i + 1);
  return product;
}
