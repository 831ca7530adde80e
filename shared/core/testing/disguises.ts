import type { Game, Viewer } from "../game.ts";
import type { Random } from "../random.ts";

const MOST_KEPT = 200;

type Data = Record<string, unknown>;

/**
 * Disguises what a game says is hidden. Each value gives way to one that has stood in a place like its own, in
 * this match or an earlier one. So lists keep their lengths, and the rules meet nothing strange.
 */
export class Disguises {
  readonly #game: Game;
  readonly #seen = new Map<string, unknown[]>();

  constructor(game: Game) {
    this.#game = game;
  }

  apply(state: object, viewer: Viewer, random: Random): void {
    for (const path of this.#game.hiddenFrom?.(state, viewer) ?? []) {
      const parent = path.slice(0, -1).reduce((data, key) => data[key] as Data, state as Data);
      const key = path.at(-1) as string;
      parent[key] = this.#disguised(parent[key], path[0] as string, random);
    }
  }

  #disguised(value: unknown, place: string, random: Random): unknown {
    if (value === null || value === undefined || value === "") return value;
    if (Array.isArray(value)) return value.map((item) => this.#disguised(item, place, random));
    if (typeof value !== "object") return this.#another(value, `${place} ${typeof value}`, random);
    const placeOf = (key: string): string => (/^\d+$/.test(key) ? place : `${place}.${key}`);
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, this.#disguised(part, placeOf(key), random)]),
    );
  }

  #another(value: unknown, place: string, random: Random): unknown {
    const seen = this.#seen.get(place) ?? [];
    this.#seen.set(place, seen);
    if (seen.length < MOST_KEPT && !seen.includes(value)) seen.push(value);
    return random.pick(seen);
  }
}
