import type { Random } from "../random.ts";
import { leavesUnder, setAt, valueAt } from "./leaves.ts";

const MOST_KEPT = 200;

const isBlank = (value: unknown): boolean => value === null || value === undefined || value === "";

/**
 * Disguises what a game says is hidden. Each value gives way to one that has stood in a place like its own, in
 * this match or an earlier one. So lists keep their lengths, and the rules meet nothing strange.
 */
export class Disguises {
  /** As JSON, by place. */
  readonly #seen = new Map<string, string[]>();

  changeAll(state: object, hidden: string[][], random: Random): void {
    for (const path of hidden) {
      const [value, field] = [valueAt(state, path), path[0] as string];
      if (isBlank(value)) continue;
      // The secret can be in the kind of a value, as where a card is either "mole" or an object.
      const other = Array.isArray(value) ? value : this.#another(value, field, random);
      setAt(state, path, typeof other === typeof value ? this.#disguised(value, field, random) : other);
    }
  }

  /** With so small a change, most moves that were legal still are. */
  changeOne(state: object, hidden: string[][], random: Random): void {
    const leaves = leavesUnder(state, hidden).filter(({ value }) => !isBlank(value));
    if (leaves.length === 0) return;
    const { path, value } = random.pick(leaves);
    setAt(state, path, this.#disguised(value, path.reduce(placeWithin), random));
  }

  #disguised(value: unknown, place: string, random: Random): unknown {
    if (isBlank(value)) return value;
    if (Array.isArray(value)) return value.map((item) => this.#disguised(item, place, random));
    if (typeof value !== "object") return this.#another(value, `${place} ${typeof value}`, random);
    return Object.fromEntries(
      Object.entries(value as object).map(([key, part]) => [
        key,
        this.#disguised(part, placeWithin(place, key), random),
      ]),
    );
  }

  #another(value: unknown, place: string, random: Random): unknown {
    const seen = this.#seen.get(place) ?? [];
    this.#seen.set(place, seen);
    const json = JSON.stringify(value);
    if (seen.length < MOST_KEPT && !seen.includes(json)) seen.push(json);
    return JSON.parse(random.pick(seen));
  }
}

/** All seats' entries, and all items of a list, are places alike. */
function placeWithin(place: string, key: string): string {
  return /^\d+$/.test(key) ? place : `${place}.${key}`;
}
