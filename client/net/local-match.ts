// A room's matches with no server: the rules, their scheduler and the wall clock, all in this program.
import {
  type Game,
  type Move,
  reject,
  type Rejection,
  type Seat,
  type Strength,
} from "../../shared/core/game.ts";
import { choiceOf } from "../../shared/core/lineup.ts";
import { LocalRoom } from "../../shared/core/local-room.ts";
import { type Entry, Match, type Step } from "../../shared/core/match.ts";
import type { Phase, RoomFacts } from "../../shared/core/protocol.ts";
import { Random } from "../../shared/core/random.ts";
import type { Replay } from "../../shared/core/replay.ts";
import type { Sitter } from "../../shared/core/scheduler.ts";
import { commitmentTo, matchSeed, SECRET_BYTES, seedFromText } from "../../shared/core/seed.ts";
import { counted } from "../../shared/core/text.ts";
import { plainFacts } from "./plain-facts.ts";
import { randomHex } from "./random-hex.ts";

export interface LocalPlayer extends Sitter {
  name: string;
}

/** One match. `onStep` gets what each seat may see of an entry, by its number. */
export class LocalMatch {
  readonly id = randomHex(8).toUpperCase();
  runner: Match;
  readonly #secret = randomHex(SECRET_BYTES);
  readonly #players: LocalPlayer[];
  readonly #onStep: (step: Step) => void;
  #room: LocalRoom;
  readonly #entries: Entry[] = [];
  #startedAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(game: Game, config: unknown, players: LocalPlayer[], onStep: (step: Step) => void) {
    this.#players = players;
    this.#onStep = onStep;
    this.runner = new Match(game, config, matchSeed(config, this.#secret, []));
    this.#room = this.#roomFor(this.runner);
  }

  /** Rules that throw may leave the state half changed. This makes it again from the entries. */
  mend(): void {
    const { game, config } = this.runner;
    this.runner = new Match(game, config, matchSeed(config, this.#secret, []));
    for (const entry of this.#entries) this.runner.restore(entry);
    this.#room = this.#roomFor(this.runner);
    this.goOn();
  }

  #roomFor(runner: Match): LocalRoom {
    const [{ game }, players] = [runner, this.#players];
    const random = new Random(seedFromText(randomHex(16)), "bot");
    return new LocalRoom(runner, players, {
      think: (seat: Seat, strength: Strength) => game.bot(runner.view(seat), seat, strength, random),
      play: (input, seat, time) => {
        const step = runner.play(
          input,
          seat,
          time,
          players.map((each) => runner.audienceOf(each.seat)),
        );
        if (!("entry" in step)) return step;
        this.#entries.push(step.entry);
        if (runner.outcome())
          for (const each of players)
            each.save = each.bot ? undefined : (runner.save(each.seat, each.save) ?? each.save);
        this.#onStep(step);
        return step;
      },
    });
  }

  get phase(): Phase {
    return this.runner.seq === 0 ? "lobby" : this.runner.outcome() ? "finished" : "playing";
  }

  now(): number {
    return this.phase === "playing" ? Math.round(performance.now() - this.#startedAt) : this.runner.time;
  }

  start(): Rejection | null {
    const { min } = this.runner.game.seats(this.runner.config);
    if (this.phase !== "lobby") return reject("wrong-phase", "The match has started already.");
    if (this.#players.length < min)
      return reject("too-few-players", `This game needs ${counted(min, "player")}.`);
    this.#startedAt = performance.now();
    return this.#andGoOn(this.#room.start());
  }

  play(action: Move, seat: Seat): Rejection | null {
    if (this.phase !== "playing") return reject("wrong-phase", "The match is not being played.");
    this.#room.now = this.now();
    return this.#andGoOn(this.#room.play(action, seat));
  }

  /** Sets the alarm for the next deadline or bot. Call it too when somebody has come or gone. */
  goOn(): void {
    this.stop();
    const task = this.#room.next();
    if (!task) return;
    this.#timer = setTimeout(() => {
      this.#room.now = Math.max(this.#room.now, this.now());
      this.#room.step();
      this.goOn();
    }, task.at - this.now());
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  facts(): RoomFacts {
    const { game, config } = this.runner;
    const { phase } = this;
    const { min, max } = game.seats(config);
    const seats = this.#players.map((player) => ({
      seat: player.seat,
      name: player.name,
      bot: player.bot,
      present: player.presence === "here",
      ...(game.choice && { choice: choiceOf(game, player) as Record<string, unknown> }),
    }));
    const secret = phase === "finished" ? this.#secret : "";
    const known = { match: this.id, phase, config, commitment: commitmentTo(this.#secret), secret, seats };
    const mayStart = phase === "lobby" && seats.length >= min;
    return {
      ...plainFacts(game, { ...known, outcome: this.runner.outcome() }),
      config: game.publicConfig(config) as Record<string, unknown>,
      leader: 0,
      minSeats: min,
      botVacancy: game.hasBots && phase === "lobby" && seats.length < max,
      cannotStart: mayStart ? this.runner.cannotStart(seats.map(({ choice }) => choice)) : "",
    };
  }

  replay(): Replay {
    const { game, commitment, secret, seats } = this.facts();
    return {
      format: 1,
      game,
      config: this.runner.config,
      commitment,
      secret,
      nonces: [],
      seats,
      entries: this.#entries,
    };
  }

  #andGoOn(rejection: Rejection | null): Rejection | null {
    this.goOn();
    return rejection;
  }
}
