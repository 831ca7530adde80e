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
import { COUNTDOWN_MS } from "../../shared/core/realtime/inputs.ts";
import { Ticker } from "../../shared/core/realtime/ticker.ts";
import type { Replay } from "../../shared/core/replay.ts";
import type { Sitter } from "../../shared/core/scheduler.ts";
import { commitmentTo, matchSeed, SECRET_BYTES, seedFromText } from "../../shared/core/seed.ts";
import { counted } from "../../shared/core/text.ts";
import type { Incoming } from "./network.ts";
import { plainFacts } from "./plain-facts.ts";
import { randomHex } from "./random-hex.ts";
import { SYSTEM_TIMERS } from "./timers.ts";

export interface LocalPlayer extends Sitter {
  name: string;
}

interface Audience {
  /** The match is about to get its first entry. */
  began(): void;
  /** With what each seat may see of an entry, by its number. */
  stepped(step: Step): void;
  /** Sends each seat a message of its own. */
  show(message: (seat: Seat) => Incoming): void;
}

export class LocalMatch {
  readonly id = randomHex(8).toUpperCase();
  runner: Match;
  readonly #secret = randomHex(SECRET_BYTES);
  readonly #players: LocalPlayer[];
  readonly #audience: Audience;
  readonly #random = new Random(seedFromText(randomHex(16)), "bot");
  #ticker: Ticker | undefined;
  #room: LocalRoom;
  readonly #entries: Entry[] = [];
  #startedAt = 0;
  #cancel = (): void => {};

  constructor(game: Game, config: unknown, players: LocalPlayer[], audience: Audience) {
    this.#players = players;
    this.#audience = audience;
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
    const random = this.#random;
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
        this.#audience.stepped(step);
        return step;
      },
    });
  }

  get phase(): Phase {
    return this.runner.seq === 0 ? "lobby" : this.runner.outcome() ? "finished" : "playing";
  }

  now(): number {
    return this.phase === "playing" && !this.#ticker
      ? Math.round(performance.now() - this.#startedAt)
      : this.runner.time;
  }

  start(): Rejection | null {
    const { min } = this.runner.game.seats(this.runner.config);
    if (this.phase !== "lobby") return reject("wrong-phase", "The match has started already.");
    if (this.#players.length < min)
      return reject("too-few-players", `This game needs ${counted(min, "player")}.`);
    this.#startedAt = performance.now();
    if (!this.facts().cannotStart) this.#audience.began();
    const rejection = this.#room.start();
    if (!rejection && this.runner.game.realtime) this.#countDown();
    return this.#andGoOn(rejection);
  }

  /** A real-time game's `[tick, lag, ...values]`. */
  receive(seat: Seat, input: unknown[]): void {
    this.#ticker?.receive(seat, input);
  }

  play(action: Move, seat: Seat): Rejection | null {
    if (this.phase !== "playing") return reject("wrong-phase", "The match is not being played.");
    this.#room.now = this.now();
    return this.#andGoOn(this.#room.play(action, seat));
  }

  /** Sets the alarm for the next deadline or bot. Call it too when somebody has come or gone. */
  goOn(): void {
    if (this.#ticker)
      return this.#players.some(({ presence, bot }) => presence === "here" && !bot) ? undefined : this.stop();
    this.stop();
    const task = this.#room.next();
    if (!task) return;
    this.#cancel = SYSTEM_TIMERS.after(task.at - this.now(), () => {
      this.#room.now = Math.max(this.#room.now, this.now());
      this.#room.step();
      this.goOn();
    });
  }

  stop(): void {
    this.#cancel();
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

  #countDown(): void {
    this.#ticker = new Ticker(this.runner, this.#random);
    this.#audience.began();
    this.#audience.show(() => ({ type: "pause", body: COUNTDOWN_MS }));
    this.#tickAt(performance.now() + COUNTDOWN_MS, this.#ticker);
  }

  #tickAt(dueAt: number, ticker: Ticker): void {
    const { realtime, running } = ticker;
    const { tickMs } = realtime.form;
    this.#cancel = SYSTEM_TIMERS.after(dueAt - performance.now(), () => {
      const { events, entry } = ticker.tick(this.#players);
      if (!this.runner.outcome()) this.#tickAt(Math.max(dueAt, performance.now() - tickMs) + tickMs, ticker);
      this.#audience.show((seat) => ({
        type: "frame",
        body: [running.tick, { to: this.runner.view(seat) }, realtime.reveal(running, events, seat)],
      }));
      if (entry) this.#room.play(entry, null);
    });
  }

  #andGoOn(rejection: Rejection | null): Rejection | null {
    this.goOn();
    return rejection;
  }
}
