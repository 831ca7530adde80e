import type { Game, GameTime, Move, Seat } from "./game.ts";

export const LOADING = "to load entry";

/** A line of the journal, before the rules have made anything of it. */
export interface Attempt {
  seq: number;
  time: GameTime;
  seat: Seat | null;
  input: Move;
}

/** The rules threw, or broke the contract. The state may be half changed: rebuild it from the journal. */
export class RulesFault extends Error {
  /** It can hold a player's words, so it is no field that a log would copy. */
  readonly #attempt: Attempt | undefined;

  constructor(game: Pick<Game, "id">, when: string, cause: unknown, attempt?: Attempt) {
    const why = cause instanceof Error ? cause.message : String(cause);
    super(`The rules of ${game.id} failed ${when}: ${why}`, { cause });
    this.#attempt = attempt;
  }

  /** The entry that they failed to make or to read, if it was one. */
  get attempt(): Attempt | undefined {
    return this.#attempt;
  }

  get isOfLoading(): boolean {
    return this.message.includes(`failed ${LOADING} `);
  }
}
