import { bytesToHex } from "@noble/hashes/utils.js";
import { z } from "zod";
import {
  type Game,
  type Move,
  type Seat,
  SPECTATOR,
  STRENGTHS,
  type SystemInput,
  type Viewer,
} from "../game.ts";
import { firstDifference } from "../json.ts";
import { type Entry, Match } from "../match.ts";
import { Random } from "../random.ts";
import { type Replay, REPLAY_FORMAT, verifyReplay } from "../replay.ts";
import { commitmentTo, matchSeed, seedFromText } from "../seed.ts";
import { arbitrary, type JsonSchema } from "./arbitrary.ts";
import { withoutChanceOrClock } from "./forbidden.ts";

const MATCHES = 12;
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

type Input = { input: Move | SystemInput; seat: Seat | null };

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
  readonly #actions: JsonSchema;
  readonly #live: Match;
  /** Only ever folds stored entries, as a restarted server does. */
  readonly #restarted: Match;
  readonly #entries: Entry[] = [];
  readonly #views = new Map<Viewer, unknown>();
  #seats: Seat[] = [];
  #seatNumbers = 0;

  constructor(game: Game, trial: Trial, given: unknown, name: string) {
    this.#game = game;
    this.#trial = trial;
    this.#name = name;
    this.#random = new Random(seedFromText(name), "conformance");
    this.#secret = bytesToHex(seedFromText(`secret ${name}`));
    this.#actions = z.toJSONSchema(game.action, { io: "input" }) as JsonSchema;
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
  }

  run(): Replay {
    const { min, max } = this.#game.seats(this.#live.config);
    this.#seatNumbers = this.#random.between(min, Math.max(min, Math.min(max, 3)));
    this.#seats = Array.from({ length: this.#seatNumbers }, (_, seat) => seat);
    for (const viewer of [SPECTATOR, ...this.#seats]) this.#views.set(viewer, this.#live.view(viewer));

    const bots = this.#seats.filter((seat) => seat === 0 || this.#random.chance(0.5));
    this.#examine({ input: { type: "@start", seats: [...this.#seats], bots }, seat: null });
    for (let inputs = 0; this.#live.outcome() === null; inputs++) {
      if (inputs > (this.#trial.mostInputs ?? 5000))
        this.#fail("The match does not end; let the bot finish it");
      const next = this.#nextInput();
      if (next) this.#examine(next);
    }

    const replay = throughJson<Replay>({
      format: REPLAY_FORMAT,
      game: this.#game.id,
      config: this.#live.config,
      commitment: commitmentTo(this.#secret),
      secret: this.#secret,
      nonces: [],
      seats: Array.from({ length: this.#seatNumbers }, (_, seat) => ({ seat, name: `Seat ${seat}` })),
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

  #nextInput(): Input | null {
    const [game, live, random] = [this.#game, this.#live, this.#random];
    const seat = random.pick(this.#seats);
    const roll = random.below(100);
    if (live.isAway(seat)) return roll < 30 ? { input: { type: "@back" }, seat } : null;
    if (roll < 2) return { input: { type: "@away" }, seat };
    if (roll < 4) return this.#joinOrLeave(seat);
    if (roll < 7 && game.deadline(live.state) !== null) return { input: { type: "@deadline" }, seat: null };
    if (roll < 30) {
      const action = game.action.safeParse(arbitrary(this.#actions, random));
      const isAllowed = action.success && (this.#trial.allows?.(action.data, live.seq) ?? true);
      return isAllowed ? { input: action.data, seat } : null;
    }
    const player = random.pick([seat, ...game.standIns(live.state)]);
    const action = game.bot(live.view(player), player, random.pick(STRENGTHS), random);
    return action && { input: game.action.parse(action), seat: player };
  }

  #joinOrLeave(seat: Seat): Input | null {
    const { min, max, joinLate } = this.#game.seats(this.#live.config);
    if (joinLate && this.#seats.length < Math.min(max, 4) && this.#random.chance(0.5)) {
      const newcomer = this.#seatNumbers++;
      this.#seats.push(newcomer);
      this.#views.set(newcomer, this.#live.view(newcomer));
      return { input: { type: "@join" }, seat: newcomer };
    }
    if (this.#seats.length <= Math.max(min, 1)) return null;
    this.#seats = this.#seats.filter((other) => other !== seat);
    this.#views.delete(seat);
    return { input: { type: "@leave" }, seat };
  }

  #examine({ input, seat }: Input): void {
    const [game, live] = [this.#game, this.#live];
    const due = input.type === "@deadline" ? game.deadline(live.state) : null;
    const time = due ?? live.time + this.#random.below(500);
    const viewers = [...this.#views.keys()];
    const audiences = viewers.map((viewer) => live.audienceOf(viewer));
    const watcher = this.#random.below(viewers.length);
    const twin = this.#disguisedTwin(viewers[watcher] ?? SPECTATOR);

    const step = live.play(input, seat, time, audiences);
    if (!("entry" in step)) {
      this.#same(live.state, this.#restarted.state, "A rejection must change nothing");
      return;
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
