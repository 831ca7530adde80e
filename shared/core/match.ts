import type { Game, GameTime, Move, Outcome, Rejection, Seat, SystemInput, Viewer } from "./game.ts";
import { copyJson } from "./json.ts";
import { streams } from "./random.ts";
import { givenSeed } from "./seed.ts";

/** One line of a match's journal: what came in, and what the rules made of it. */
export interface Entry {
  seq: number;
  /** The version of the rules that decided it. */
  version: number;
  time: GameTime;
  seat: Seat | null;
  input: Move;
  events: unknown[];
}

export interface Step {
  entry: Entry;
  /** What each of the audiences that were asked for may see of it, in their order. */
  seen: unknown[][];
}

/** A job with all that it takes to do it elsewhere. */
export interface WorkOrder {
  job: unknown;
  seed: Uint8Array;
  seq: number;
}

export function carryOut(game: Pick<Game, "prepare">, { job, seed, seq }: WorkOrder): unknown {
  return game.prepare?.(job, streams(seed, seq));
}

/** The rules threw, or broke the contract. The state may be half changed: rebuild it from the journal. */
export class RulesFault extends Error {}

/** Runs one match of any game. It knows no transport, store or clock. */
export class Match<State = object> {
  readonly game: Game<unknown, State>;
  readonly config: unknown;
  readonly state: State;
  seq = 0;
  time: GameTime = 0;
  readonly #seed: Uint8Array;
  readonly #away = new Set<Seat>();
  #hadBots = false;

  constructor(game: Game<unknown, State>, config: unknown, seed: Uint8Array, state?: State) {
    this.game = game;
    this.config = config;
    this.state = state ?? game.initial(copyJson(config));
    this.#seed = seed;
  }

  /** Folds a stored entry in. No rule runs, so a change of rules never strands a saved match. */
  restore(entry: Entry): void {
    if (entry.seq !== this.seq + 1) throw new Error(`The journal jumps from ${this.seq} to ${entry.seq}.`);
    for (const event of entry.events) this.game.evolve(this.state, copyJson(event));
    this.#advance(entry);
  }

  /** Lets the rules decide on an input that has been parsed already. Throws `RulesFault`. */
  play(
    input: Move | SystemInput,
    seat: Seat | null,
    now: GameTime,
    audiences: readonly Viewer[] = [],
    perform: (order: WorkOrder) => unknown = (order) => carryOut(this.game, order),
  ): Step | Rejection {
    const { game, state } = this;
    const seq = this.seq + 1;
    const time = Math.max(now, this.time);
    const order = this.#workFor(input, seat);
    const prepared = order && perform(order);
    const entry: Entry = { seq, version: game.version, time, seat, input, events: [] };
    const seen = audiences.map((): unknown[] => []);

    // The journal, the state and each audience get copies of their own, so that nothing the rules do
    // later can reach back into what was recorded.
    const emit = (emitted: unknown): void => {
      const event = copyJson(emitted);
      entry.events.push(event);
      game.evolve(state, copyJson(event));
      audiences.forEach((viewer, i) => {
        const shown = game.reveal(event, state, viewer);
        if (shown !== null) seen[i]?.push(shown === event ? event : copyJson(shown));
      });
    };

    try {
      const rejection = game.decide(state, input, {
        seat,
        time,
        random: streams(this.#seed, seq),
        prepared,
        emit,
      });
      if (rejection && entry.events.length > 0) throw new Error("It rejected after it had emitted.");
      if (rejection) return rejection;
    } catch (cause) {
      throw this.#fault(`on "${input.type}"`, cause);
    }
    this.#advance(entry);
    return { entry, seen };
  }

  #workFor(input: Move | SystemInput, seat: Seat | null): WorkOrder | null {
    const job = this.game.job(this.state, input, seat);
    return job === null ? null : { job: copyJson(job), seed: this.#seed, seq: this.seq + 1 };
  }

  audienceOf(viewer: Viewer): Viewer {
    return this.game.audience(this.config, viewer);
  }

  /** A copy of what the viewer may see now. */
  view(viewer: Viewer): unknown {
    return copyJson(this.game.view(this.state, this.audienceOf(viewer)));
  }

  /** Throws `RulesFault`. */
  outcome(): Outcome | null {
    try {
      const outcome = this.game.outcome(this.state);
      return (
        outcome && {
          ...outcome,
          ranked: outcome.ranked && givenSeed(this.config) === undefined && !this.#hadBots,
        }
      );
    } catch (cause) {
      throw this.#fault("to give the outcome", cause);
    }
  }

  /** Whether the rules were last told that this seat is away. */
  isAway(seat: Seat): boolean {
    return this.#away.has(seat);
  }

  #fault(when: string, cause: unknown): RulesFault {
    const why = cause instanceof Error ? cause.message : String(cause);
    return new RulesFault(`The rules of ${this.game.id} failed ${when}: ${why}`, { cause });
  }

  #advance({ seq, time, seat, input }: Entry): void {
    this.seq = seq;
    this.time = time;
    const system = input as SystemInput;
    if ((system.type === "@start" && system.bots?.length) || (system.type === "@join" && system.bot))
      this.#hadBots = true;
    if (seat === null) return;
    if (input.type === "@away") this.#away.add(seat);
    if (input.type === "@back") this.#away.delete(seat);
  }
}
