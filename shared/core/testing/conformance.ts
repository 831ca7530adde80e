import { bytesToHex } from "@noble/hashes/utils.js";
import {
  type Game,
  type GameTime,
  type Move,
  type Rejection,
  type Seat,
  SPECTATOR,
  type Viewer,
} from "../game.ts";
import { firstDifference } from "../json.ts";
import { type Entry, Match, type Step } from "../match.ts";
import { Random } from "../random.ts";
import { type Replay, REPLAY_FORMAT, verifyReplay } from "../replay.ts";
import { commitmentTo, matchSeed, seedFromText } from "../seed.ts";
import { withoutChanceOrClock } from "./forbidden.ts";
import { RandomPlayers } from "./random-players.ts";

const MATCHES = 12;
const MOST_INPUTS = 5000;
const LEAKING_EVENT = "An event gives a secret away: leave it out in reveal";

/** What the suite cannot work out about a game by itself. */
export interface Trial<State = object, Event = unknown> {
  /** Configs to play, as a user would send them. */
  configs: unknown[];
  /** Changes, in place, whatever this viewer must not know. A game without secrets leaves it out. */
  disguise?(state: State, viewer: Viewer, random: Random): void;
  /** The same for an event that carries a secret. Whatever it changes must not show in what `reveal` gives. */
  disguiseEvent?(event: Event, viewer: Viewer, random: Random): void;
  /** Holds back random actions that would end most matches before they had been tried, such as giving up. */
  allows?(action: Move, seq: number): boolean;
  /** How many matches to play with each config. */
  matches?: number;
  /** A match that takes more inputs than this counts as stuck. */
  mostInputs?: number;
}

function throughJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

/**
 * Plays one match with the game's bot, random actions, and players who come and go, and checks the
 * contract after every input. Throws an error that says what to mend; returns the replay.
 */
export function checkMatch(game: Game, trial: Trial, given: unknown, name: string): Replay {
  return withoutChanceOrClock(() => new Examination(game, trial, given, name).run());
}

/** The conformance suite: some matches with each of the trial's configs. Returns their replays. */
export function checkGame<State extends object, Event>(
  game: Game<unknown, State, Move, Event>,
  trial: Trial<State, Event>,
): Replay[] {
  const rounds = Array.from({ length: trial.matches ?? MATCHES }, (_, round) => round);
  if (trial.configs.length * rounds.length === 0)
    throw new Error(`${game.id}: The trial plays no match. Give it a config, such as {}.`);
  return trial.configs.flatMap((config, i) =>
    rounds.map((round) => checkMatch(game, trial, config, `${i}/${round}`)),
  );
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
  readonly #restarted: Match;
  readonly #entries: Entry[] = [];
  readonly #views = new Map<Viewer, unknown>();

  constructor(game: Game, trial: Trial, given: unknown, name: string) {
    this.#game = game;
    this.#trial = trial;
    this.#name = name;
    this.#random = new Random(seedFromText(name), "conformance");
    this.#secret = bytesToHex(seedFromText(`secret ${name}`));
    const config = game.config.parse(given);
    this.#seed = matchSeed(config, this.#secret, []);
    this.#live = new Match({ ...game, reveal: (...args) => this.#reveal(...args) }, config, this.#seed);
    this.#restarted = new Match(game, throughJson(config), this.#seed);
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
      play: (input, seat, time) => this.#examine(input, seat, time, players.seats),
      complain: (message, task) => task.kind === "deadline" && this.#fail(message),
    });
    const rejection = players.start();
    if (rejection) this.#fail(`The rules refuse @start: ${rejection.message}`);
    while (this.#live.outcome() === null) {
      if (Math.max(players.tries, this.#live.seq) > (this.#trial.mostInputs ?? MOST_INPUTS))
        this.#fail("The match does not end; let the bot finish it");
      players.goOn();
    }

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
    const viewers = [SPECTATOR, ...seats];
    for (const viewer of viewers) if (!this.#views.has(viewer)) this.#views.set(viewer, live.view(viewer));
    const audiences = viewers.map((viewer) => live.audienceOf(viewer));
    const watcher = this.#random.below(viewers.length);
    const twin = this.#disguisedTwin(viewers[watcher] ?? SPECTATOR);

    const step = live.play(input, seat, time, audiences);
    if (!("entry" in step)) {
      this.#same(live.state, this.#restarted.state, "A rejection must change nothing");
      if (input.type === "@join") this.#views.delete(seat);
      return step;
    }
    const stored = throughJson(step.entry);
    this.#same(step.entry, stored, "Events must be plain JSON");
    this.#entries.push(stored);
    this.#restarted.restore(stored);
    this.#same(live.state, this.#restarted.state, "A restart changes the state: change it in evolve only");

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

    // Where other secrets lead to the same picture, the events on the way must be the same too.
    const viewer = viewers[watcher] ?? SPECTATOR;
    const other = twin?.play(input, seat, time, [live.audienceOf(viewer)]);
    if (twin && other && "entry" in other && firstDifference(twin.view(viewer), live.view(viewer)) === null) {
      this.#same(other.seen[0], step.seen[watcher], LEAKING_EVENT);
    }
    return step;
  }

  #reveal(event: unknown, state: object, viewer: Viewer): unknown {
    const shown = this.#game.reveal(event, state, viewer);
    if (!this.#trial.disguiseEvent) return shown;
    const other = throughJson(event);
    this.#trial.disguiseEvent(other, viewer, this.#random);
    this.#same(this.#game.reveal(other, state, viewer), shown, LEAKING_EVENT);
    return shown;
  }

  #disguisedTwin(viewer: Viewer): Match | null {
    const live = this.#live;
    if (!this.#trial.disguise) return null;
    const state = structuredClone(live.state);
    this.#trial.disguise(state, viewer, this.#random);
    const twin = new Match(this.#game, live.config, this.#seed, state);
    twin.seq = live.seq;
    twin.time = live.time;
    this.#same(twin.view(viewer), live.view(viewer), "The view gives a secret away: leave it out in view");
    return twin;
  }

  #same(a: unknown, b: unknown, advice: string): void {
    const place = firstDifference(a, b);
    if (place !== null) this.#fail(`${advice} (at "${place}")`);
  }

  #fail(advice: string): never {
    throw new Error(`${this.#game.id}, match "${this.#name}", after entry ${this.#live.seq}: ${advice}.`);
  }
}
