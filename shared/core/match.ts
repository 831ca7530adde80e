import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { dealAgain, Dealer, type Dealt, type Drawn } from "./decks.ts";
import {
  type Game,
  type GameTime,
  type Move,
  type Outcome,
  reject,
  type Rejection,
  SCREEN,
  type Seat,
  SPECTATOR,
  type Strength,
  type SystemInput,
  type Viewer,
} from "./game.ts";
import { copyJson } from "./json.ts";
import { isFromInput } from "./origin.ts";
import { streams } from "./random.ts";
import { type Attempt, LOADING, RulesFault } from "./rules-fault.ts";
import { givenSeed } from "./seed.ts";
import { forTheRules } from "./spectator-input.ts";

const MOST_EVENTS = 100_000;
const MOST_EVENT_MB = 16;
const MOST_SAVE_KB = 100;
/** Measuring takes time, and so few events are no sign of a loop. */
const EVENTS_UNMEASURED = 8;

/** One line of a match's journal: what came in, and what the rules made of it. */
export interface Entry extends Attempt {
  /** The version of the rules that decided it. */
  version: number;
  events: unknown[];
  drawn?: Drawn;
}

export interface Step {
  entry: Entry;
  /** What each of the audiences that were asked for may see of it, in their order. */
  seen: unknown[][];
}

/** All that a match has made of its entries so far. It is plain JSON if the state is. */
export interface Position<State = object> {
  state: State;
  seq: number;
  changedAtSeq: number;
  time: GameTime;
  laterSeed?: string;
  dealt: Dealt;
  awaySince: [Seat, GameTime][];
  hadBots: boolean;
}

/** A job with all that it takes to do it elsewhere. */
export interface WorkOrder {
  job: unknown;
  seed: Uint8Array;
  seq: number;
  laterSeed?: Uint8Array;
}

export function carryOut(game: Pick<Game, "prepare">, { job, seed, seq, laterSeed }: WorkOrder): unknown {
  return game.prepare?.(job, streams(seed, seq, laterSeed));
}

/** Stands around a call of the rules. `what` is the input that they are given, or else says what they are asked. */
export type Guard = <T>(what: Move | string, rule: () => T) => T;

/** Runs one match of any game. It knows no transport, store or clock. What the rules throw leaves as a `RulesFault`. */
export class Match<State = object> {
  readonly game: Game<unknown, State>;
  readonly config: unknown;
  readonly state: State;
  seq = 0;
  /** The last entry that had an event. */
  changedAtSeq = 0;
  time: GameTime = 0;
  guard: Guard = (_what, rule) => rule();
  readonly #seed: Uint8Array;
  /** That of the last `@from`. A real-time match, which is loaded from a checkpoint, has it in its state instead. */
  #laterSeed: Uint8Array | undefined;
  #dealer: Dealer;
  #awaySince = new Map<Seat, GameTime>();
  #hadBots = false;

  constructor(game: Game<unknown, State>, config: unknown, seed: Uint8Array, state?: State) {
    this.game = game;
    this.config = config;
    this.state = state ?? game.initial(copyJson(config));
    this.#seed = seed;
    this.#dealer = new Dealer(game.decks, seed);
  }

  static at<State>(
    game: Game<unknown, State>,
    config: unknown,
    seed: Uint8Array,
    position: Position<State>,
  ): Match<State> {
    const { state, seq, changedAtSeq, time, laterSeed, dealt, awaySince, hadBots } = position;
    const match = Object.assign(new Match(game, config, seed, state), { seq, changedAtSeq, time });
    match.#laterSeed = laterSeed === undefined ? undefined : hexToBytes(laterSeed);
    match.#dealer = new Dealer(game.decks, seed, dealt);
    match.#awaySince = new Map(awaySince);
    match.#hadBots = hadBots;
    return match;
  }

  /** It has the state itself, and no copy. */
  get position(): Position<State> {
    const { state, seq, changedAtSeq, time } = this;
    const laterSeed = this.#laterSeed && bytesToHex(this.#laterSeed);
    const [dealt, awaySince] = [this.#dealer.dealt, [...this.#awaySince]];
    return { state, seq, changedAtSeq, time, laterSeed, dealt, awaySince, hadBots: this.#hadBots };
  }

  /**
   * Folds a stored entry in. No rule runs, so a change of rules never strands a saved match. Only a real-time
   * match runs its ticks again, up to the next checkpoint.
   */
  restore(entry: Entry): void {
    if (entry.seq !== this.seq + 1) throw new Error(`The journal jumps from ${this.seq} to ${entry.seq}.`);
    try {
      for (const event of entry.events) this.game.evolve(this.state, copyJson(event));
      if (entry.events.length === 0) this.game.realtime?.redo(this.state as object, entry.input);
    } catch (cause) {
      throw new RulesFault(this.game, `${LOADING} ${entry.seq}`, cause, entry);
    }
    this.#advance(entry);
  }

  /** Takes up a real-time match from a checkpoint, without the entries before it. */
  skipTo(checkpoint: Entry): void {
    this.seq = checkpoint.seq - 1;
    this.restore(checkpoint);
  }

  /** Does the input's job in place, if it has one, and lets the rules decide. */
  play(
    input: Move | SystemInput,
    seat: Seat | null,
    now: GameTime,
    audiences: readonly Viewer[] = [],
    perform: (order: WorkOrder) => unknown = (order) => carryOut(this.game, order),
  ): Step | Rejection {
    const order = this.workFor(input, seat);
    return this.decide(input, seat, now, audiences, order && perform(order));
  }

  /** Decides a stored entry again. Its cards come from the entry itself. */
  playAgain(
    { input, seat, time, drawn = [] }: Omit<Entry, "events">,
    audiences: readonly Viewer[] = [],
  ): Step | Rejection {
    const order = this.workFor(input, seat);
    return this.decide(input, seat, time, audiences, order && carryOut(this.game, order), drawn);
  }

  /** The slow work that an input needs before it can be decided. */
  workFor(input: Move | SystemInput, seat: Seat | null): WorkOrder | null {
    const action = forTheRules(this.game, input)?.action;
    if (!action || isFromInput(input)) return null;
    const job = this.#ask("to name a job", () => copyJson(this.game.job(this.state, action, seat)), input);
    return job === null ? null : { job, seed: this.#seed, seq: this.seq + 1, laterSeed: this.#laterSeed };
  }

  /** Lets the rules decide on an input that has been parsed already, given the result of its job. */
  decide(
    input: Move | SystemInput,
    seat: Seat | null,
    now: GameTime,
    audiences: readonly Viewer[],
    prepared: unknown,
    recorded?: Drawn,
  ): Step | Rejection {
    const { game, state } = this;
    const given = forTheRules(game, input);
    if (!given) return reject("needs-seat", "A spectator cannot do that. Take a seat first.");
    const { action, spectator } = given;
    const seq = this.seq + 1;
    const time = Math.max(now, this.time);
    const events: unknown[] = [];
    const seen = audiences.map((): unknown[] => []);

    let bytes = 0;

    // The journal, the state and each audience get copies of their own, so that nothing the rules do
    // later can reach back into what was recorded.
    const record = (emitted: unknown): void => {
      const event = copyJson(emitted);
      if (events.length >= EVENTS_UNMEASURED) bytes += JSON.stringify([event]).length;
      if (events.length >= MOST_EVENTS || bytes > MOST_EVENT_MB * 2 ** 20)
        throw new Error(`One input can emit at most ${MOST_EVENTS} events, and ${MOST_EVENT_MB} MB of them.`);
      events.push(event);
      game.evolve(state, copyJson(event));
      audiences.forEach((viewer, i) => {
        const shown = game.reveal(event, state, viewer);
        if (shown !== null) seen[i]?.push(shown === event ? event : copyJson(shown));
      });
    };
    let unfinished = 0;
    const emit = (emitted: unknown): void => {
      unfinished++;
      record(emitted);
      unfinished--;
    };

    const entry: Entry = { seq, version: game.version, time, seat, input, events };
    const deal = (deck: string, count: number): unknown[] => {
      const drawn = (entry.drawn ??= []);
      const cards = recorded
        ? dealAgain(recorded, deck, count, drawn)
        : this.#dealer.deal(deck, count, drawn);
      drawn.push([deck, copyJson(cards)]);
      return cards;
    };

    try {
      entry.input = copyJson(input);
      const random = streams(this.#seed, seq, this.#laterSeed);
      const isForRules = !isFromInput(input) || game.realtime !== undefined;
      const rejection =
        isForRules &&
        this.guard(input, () =>
          game.decide(state, action, { seat, spectator, time, random, prepared, emit, deal }),
        );
      if (unfinished > 0) throw new Error("It caught an error from emit.");
      if (rejection && events.length > 0) throw new Error("It rejected after it had emitted.");
      if (rejection) return copyJson(rejection);
      this.#advance(entry);
      return { entry, seen };
    } catch (cause) {
      throw new RulesFault(game, `on "${input.type}"`, cause, entry);
    }
  }

  audienceOf(viewer: Viewer): Viewer {
    const { game, config } = this;
    return game.audience(config, viewer === SCREEN && !game.screen ? SPECTATOR : viewer);
  }

  /** A copy of what the viewer may see now. */
  view(viewer: Viewer): unknown {
    return this.#ask("to give a view", () => copyJson(this.game.view(this.state, this.audienceOf(viewer))));
  }

  outcome(): Outcome | null {
    const outcome = this.#ask("to give the outcome", () => copyJson(this.game.outcome(this.state)));
    if (!outcome) return null;
    if (!Array.isArray(outcome.scores) || outcome.scores.some((each) => typeof each?.score !== "number"))
      throw new RulesFault(this.game, "to give the outcome", "Its scores must be a list of {seat, score}.");
    return { ...outcome, ranked: outcome.ranked && givenSeed(this.config) === undefined && !this.#hadBots };
  }

  deadline(): GameTime | null {
    const { game, state } = this;
    const at = this.#ask("to give the deadline", () => game.deadline(state, this.#awaySince)) ?? Infinity;
    if (!(at <= Infinity)) throw new RulesFault(this.game, "to give the deadline", `${at} is no time.`);
    return at === Infinity ? null : at;
  }

  standIns(): Seat[] {
    return this.#ask("to name its stand-ins", () => this.game.standIns(this.state));
  }

  botPace(seat: Seat, strength: Strength): number {
    const { game, state } = this;
    return this.#ask("to pace a bot", () => game.botPace(game.view(state, this.audienceOf(seat)), strength));
  }

  /** Why a match of players with these choices cannot start. Otherwise empty. */
  cannotStart(choices: unknown[]): string {
    return this.#ask(
      "to say whether it can start",
      () => this.game.cannotStart?.(choices, this.config) ?? "",
    );
  }

  /** Whoever speaks hears themselves. */
  hears(speaker: Viewer, listener: Viewer): boolean {
    const { game, state } = this;
    return (
      speaker === listener ||
      this.#ask("to say who hears", () => game.hears?.(state, speaker, listener) ?? true)
    );
  }

  /** A person's save after the match, or `undefined` when it stays as it is. */
  save(seat: Seat, latest: unknown): unknown {
    return this.#ask("to give a save", () => {
      const save = copyJson(this.game.save?.(this.state, seat, copyJson(latest)));
      if (utf8ToBytes(JSON.stringify(save) ?? "").length > MOST_SAVE_KB * 1024)
        throw new Error(`A save can have at most ${MOST_SAVE_KB} KB of JSON.`);
      return save;
    });
  }

  /** Whether the rules were last told that this seat is away. */
  isAway(seat: Seat): boolean {
    return this.#awaySince.has(seat);
  }

  #ask<T>(when: string, rule: () => T, input?: Move): T {
    try {
      return this.guard(input ?? when, rule);
    } catch (cause) {
      throw new RulesFault(this.game, when, cause);
    }
  }

  #advance({ seq, time, seat, input, events, drawn }: Entry): void {
    if (drawn) this.#dealer.note(drawn);
    this.seq = seq;
    this.time = time;
    if (events.length > 0) this.changedAtSeq = seq;
    if (isFromInput(input) && !this.game.realtime) this.#laterSeed = hexToBytes(input.seed);
    const system = input as SystemInput;
    if ((system.type === "@start" && system.bots?.length) || (system.type === "@join" && system.bot))
      this.#hadBots = true;
    if (seat === null) return;
    if (input.type === "@away") this.#awaySince.set(seat, time);
    if (input.type === "@back" || input.type === "@join") this.#awaySince.delete(seat);
  }
}
