import { groupBy } from "../../core/group-by.ts";

/**
 * For each new line, the index of an old one with the same text, or -1. The matches keep their order, and are the
 * most that can when each repeated line is paired with its repeats in turn.
 */
export function matchLines(old: readonly string[], fresh: readonly string[]): number[] {
  const matches = fresh.map(() => -1);
  let [start, oldEnd, freshEnd] = [0, old.length, fresh.length];
  for (; start < oldEnd && start < freshEnd && old[start] === fresh[start]; start++) matches[start] = start;
  while (start < oldEnd && start < freshEnd && old[oldEnd - 1] === fresh[freshEnd - 1])
    matches[--freshEnd] = --oldEnd;

  const backwards = Array.from({ length: oldEnd - start }, (_, i) => oldEnd - 1 - i);
  const places = groupBy(backwards, (i) => old[i]);
  // The longest rising run, by patience sorting.
  type Run = { from: number; to: number; before: Run | undefined };
  const runs: Run[] = [];
  for (let to = start; to < freshEnd; to++) {
    const from = places.get(fresh[to])?.pop();
    if (from === undefined) continue;
    let [low, high] = [0, runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((runs[middle] as Run).from < from) low = middle + 1;
      else high = middle;
    }
    runs[low] = { from, to, before: runs[low - 1] };
  }
  for (let run = runs.at(-1); run; run = run.before) matches[run.to] = run.from;
  return matches;
}
