import { bytesToHex } from "@noble/hashes/utils.js";
import {
  type Game,
  type GameTime,
  type Move,
  onlookersOf,
  type Rejection,
  type Seat,
  SPECTATOR,
  type Turn,
  type Viewer,
} from "../game.ts";
import { copyJson, firstDifference } from "../json.ts";
import { type Entry, Match, type Step } from "../match.ts";
import { Random } from "../random.ts";
import type { RealtimeGame } from "../realtime/define-realtime.ts";
import { type Replay, REPLAY_FORMAT } from "../replay.ts";
import { verifyReplay } from "../verify.ts";
import { commitmentTo, matchSeed, seedFromText } from "../seed.ts";
import { Disguises } from "./disguises.ts";
import { withoutChanceOrClock } from "./forbidden.ts";
import { lostInJson } from "./lost-in-json.ts";
import { RandomPlayers } from "./random-players.ts";
import { TickExamination } from "./tick-examination.ts";
import { LEAKING_EVENT, Twins } from "./twins.ts";

const MATCHES = 12;
const CHECKPOINT_EVERY = 10;
const MOST_INPUTS = 5000;
/** A bot that is refused this often, and for more than this share of its moves, plays by other rules. */
const BOT_REFUSALS = { least: 5, share: 0.2 };
const ONLY_EVOLVE = "Only evolve may change the state, so let decide emit an event";

/** What the suite cannot work out about a game by itself. */
export interface Trial<State = object, Event = unknown> {
  /** Configs to play, as a user would send them. */
  configs: unknown[];
  /** Changes, in place, whatever this viewer must not know. A game without secrets, or `withSecrets`, leaves it out. */
  disguise?(state: State, viewer: Viewer, random: Random): void;
  /**
   * The same for an event that carries a secret. Whatever it changes must not show in what `reveal` gives.
   * `state` is always given, as it is just after the event, and tells whose secret it is.
   */
  disguiseEvent?(event: Event, viewer: Viewer, random: Random, state?: Readonly<State>): void;
  /** What a game `withSecrets` means to tell of them: a field of the view, or of a public event, as `"type.field"`. */
  tells?: string[];
  /** Holds back random actions that would end most matches before they had been tried, such as giving up. */
  allows?(action: Move, seq: number): boolean;
  /** How many matches to play with each config. */
  matches?: number;
  /** A match that takes more inputs than this, or in a real-time game more ticks, counts as stuck. */
  mostInputs?: number;
}

/** What the matches of one trial hand on to the next. */
interface Memory {
  disguises: Disguises;
  saves: Map<Seat, unknown>;
  bot: RandomPlayers["bot"];
}

function newMemory(): Memory {
  return { disguises: new Disguises(), saves: new Map(), bot: { moves: 0, refusals: [] } };
}

function throughJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

/**
 * Plays one match with the game's bot, random actions, and players who come and go, and checks the
 * contract after every input. Throws an error that says what to mend; returns the replay.
 */
export function checkMatch(
  game: Game,
  trial: Trial,
  given: unknown,
  name: string,
  memory = newMemory(),
): Replay {
  return withoutChanceOrClock(() =>
    (game.realtime
      ? new TickExamination(game, trial, given, name)
      : new Examination(game, trial, given, name, memory)
    ).run(),
  );
}

/** The conformance suite: some matches with each of the trial's configs. Returns their replays. */
export function checkGame<State extends object, Event>(
  game: RealtimeGame<unknown, State, unknown, unknown, Event>,
  trial: Trial<State, Event>,
): Replay[];
export function checkGame<State extends object, Event>(
  game: Game<unknown, State, Move, Event>,
  trial: Trial<State, Event>,
): Replay[];
export function checkGame(game: Game, trial: Trial): Replay[] {
  const rounds = Array.from({ length: trial.matches ?? MATCHES }, (_, round) => round);
  if (trial.configs.length * rounds.length === 0)
    throw new Error(`${game.id}: The trial plays no match. Give it a config, such as {}.`);
  const defaults = game.choice?.safeParse({});
  if (defaults?.error) {
    const field = ["choice", ...(defaults.error.issues[0]?.path ?? [])].join(".");
    throw new Error(
      `${game.id}: ${field} needs a default, for a player who has not chosen. It must accept {}.`,
    );
  }
  const memory = newMemory();
  const replays = trial.configs.flatMap((config, i) =>
    rounds.map((round) => checkMatch(game, trial, config, `${i}/${round}`, memory)),
  );
  const { moves, refusals } = memory.bot;
  if (refusals.length >= BOT_REFUSALS.least && refusals.length > moves * BOT_REFUSALS.share) {
    throw new Error(
      `${game.id}: The rules refused ${refusals.length} of the bot's ${moves} moves, such as ${refusals[0]} ` +
        "Let it return null when it has nothing to do.",
    );
  }
  return replays;
}

class Examination {
  readonly #game: Game;
  readonly #trial: Trial;
  readonly #name: string;
  readonly #random: Random;
  readonly #secret: string;
  readonly #seed: Uint8Array;
  readonly #live: Match;
  /** Only ever folds stored entries, as a restarted server does. */
  #restarted: Match;
  readonly #entries: Entry[] = [];
  readonly #views = new Map<Viewer, unknown>();
  readonly #memory: Memory;
  readonly #twins: Twins;

  constructor(game: Game, trial: Trial, given: unknown, name: string, memory: Memory) {
    this.#memory = memory;
    this.#game = game;
    this.#trial = trial;
    this.#name = name;
    this.#random = new Random(seedFromText(name), "conformance");
    this.#secret = bytesToHex(seedFromText(`secret ${name}`));
    const config = game.config.parse(given);
    this.#seed = matchSeed(config, this.#secret, []);
    const watched: Game = {
      ...game,
      decide: (state, input, turn) => game.decide(state, input, this.#withPlainEvents(turn)),
      reveal: (...args) => this.#reveal(...args),
      bot: (...args) => this.#placed("The bot", () => game.bot(...args)),
    };
    this.#live = new Match(watched, config, this.#seed);
    this.#restarted = new Match(game, throughJson(config), this.#seed);
    this.#twins = new Twins({
      live: this.#live,
      seed: this.#seed,
      trial,
      disguises: memory.disguises,
      random: this.#random,
      probes: new Random(seedFromText(name), "probes"),
      fail: (advice) => this.#fail(advice),
    });
    this.#same(
      config,
      game.config.parse(throughJson(config)),
      "The config schema must accept its own output",
    );
    if ("seed" in game.publicConfig(config)) this.#fail("publicConfig must leave the seed out");
    if (typeof game.summary(config) !== "string" || !Array.isArray(game.warnings(config)))
      this.#fail("summary must give text, and warnings a list");
  }

  run(): Replay {
    const players = new RandomPlayers(this.#live, this.#random, {
      allows: (action) => this.#trial.allows?.(action, this.#live.seq) ?? true,
      saves: this.#memory.saves,
      play: (input, seat, time) => this.#examine(input, seat, time, players.seats),
      complain: (message, task) => task.kind === "deadline" && this.#fail(message),
    });
    const rejection = players.start();
    if (rejection) this.#fail(`The rules refuse @start: ${rejection.message}`);
    while (this.#live.outcome() === null) {
      const { mostInputs = MOST_INPUTS } = this.#trial;
      if (Math.max(players.tries, this.#live.seq) > mostInputs) {
        this.#fail(
          `The match has not ended after ${mostInputs} tries. If it is merely long, raise mostInputs in the trial. ` +
            "Otherwise give the game a bot that can finish it",
        );
      }
      players.goOn();
    }
    this.#memory.bot.moves += players.bot.moves;
    this.#memory.bot.refusals.push(...players.bot.refusals);
    for (const seat of players.seats) this.#keepSave(seat);
    for (const viewer of [...onlookersOf(this.#game), ...players.seats])
      this.#requirePlain("A view", this.#game.view(this.#live.state, this.#live.audienceOf(viewer)));

    const replay = throughJson<Replay>({
      format: REPLAY_FORMAT,
      game: this.#game.id,
      config: this.#live.config,
      commitment: commitmentTo(this.#secret),
      secret: this.#secret,
      nonces: [],
      seats: Array.from({ length: players.seatNumbers }, (_, seat) => ({ seat, name: `Seat ${seat}` })),
      entries: this.#entries,
    });
    const verdict = verifyReplay(this.#game, replay);
    if (verdict.status === "mismatch") {
      this.#fail(
        `The replay differs from live play at ${verdict.place}. ${verdict.reason} ` +
          "Take chance from turn.random() and time from turn.time, never from Math.random or Date",
      );
    }
    return replay;
  }

  #examine(input: Move, seat: Seat | null, time: GameTime, seats: Seat[]): Step | Rejection {
    const [game, live] = [this.#game, this.#live];
    const viewers = [...onlookersOf(game), ...seats];
    for (const viewer of viewers) if (!this.#views.has(viewer)) this.#views.set(viewer, live.view(viewer));
    const audiences = viewers.map((viewer) => live.audienceOf(viewer));
    const watcher = this.#random.below(viewers.length);
    const viewer = viewers[watcher] ?? SPECTATOR;
    const compareEvents = this.#twins.compare(input, time, viewer);

    const step = live.play(input, seat, time, audiences);
    if (!("entry" in step)) {
      this.#same(live.state, this.#restarted.state, `A rejection must change nothing. ${ONLY_EVOLVE}`);
      if (input.type === "@join") this.#views.delete(seat);
      return step;
    }
    const stored = throughJson(step.entry);
    this.#entries.push(stored);
    this.#restarted.restore(stored);
    this.#same(live.state, this.#restarted.state, `A restart changes the state. ${ONLY_EVOLVE}`);
    if (game.stateVersion !== undefined && stored.seq % CHECKPOINT_EVERY === 0) {
      this.#requirePlain("The game has a stateVersion, and its state", live.state);
      this.#restarted = Match.at(game, live.config, this.#seed, throughJson(live.position));
    }

    viewers.forEach((viewer, i) => {
      const view = this.#views.get(viewer);
      for (const event of throughJson(step.seen[i] ?? [])) game.evolveView(view, event);
      this.#same(
        view,
        live.view(viewer),
        "The view events do not rebuild the view: mend reveal or evolveView",
      );
    });
    if (game.describe(live.view(SPECTATOR)) === "") this.#fail("describe must say something");
    compareEvents(stored, step.seen[watcher] ?? []);
    return step;
  }

  #withPlainEvents(turn: Turn<unknown>): Turn<unknown> {
    const emit = (event: unknown): void => {
      this.#requirePlain("An event", event);
      turn.emit(event);
    };
    return { ...turn, emit };
  }

  #requirePlain(what: string, value: unknown): void {
    const lost = lostInJson(value);
    if (lost)
      this.#fail(
        `${what} has ${lost}, which does not survive JSON. Use plain objects, lists and finite numbers`,
      );
  }

  #keepSave(seat: Seat): void {
    const { saves } = this.#memory;
    this.#requirePlain(
      "A save",
      this.#placed("save", () => this.#game.save?.(this.#live.state, seat, copyJson(saves.get(seat)))) ??
        null,
    );
    saves.set(seat, this.#live.save(seat, saves.get(seat)) ?? saves.get(seat));
  }

  #reveal(event: unknown, state: object, viewer: Viewer): unknown {
    const shown = this.#game.reveal(event, state, viewer);
    if (!this.#trial.disguiseEvent) return shown;
    const other = throughJson(event);
    this.#trial.disguiseEvent(other, viewer, this.#random, state);
    this.#same(this.#game.reveal(other, state, viewer), shown, LEAKING_EVENT);
    return shown;
  }

  #same(a: unknown, b: unknown, advice: string): void {
    const place = firstDifference(a, b);
    if (place !== null) this.#fail(`${advice} (at "${place}")`);
  }

  /** Says where in which match a rule threw. */
  #placed<T>(what: string, rule: () => T): T {
    try {
      return rule();
    } catch (cause) {
      const why = cause instanceof Error ? cause.message : String(cause);
      return this.#fail(`${what} threw: ${why.replace(/\.$/, "")}`, { cause });
    }
  }

  #fail(advice: string, options?: ErrorOptions): never {
    throw new Error(
      `${this.#game.id}, match "${this.#name}", after entry ${this.#live.seq}: ${advice}.`,
      options,
    );
  }
}
