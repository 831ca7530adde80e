import { type GameTime, type Move, reject, type Rejection, type Seat, type Strength } from "./game.ts";
import { choiceOf, startInput } from "./lineup.ts";
import type { Match, Step } from "./match.ts";
import { type BotTask, inputOf, Scheduler, type Sitter, type Task } from "./scheduler.ts";

export interface LocalRoomOptions {
  /** The move of a seat that a bot plays. */
  think?(seat: Seat, strength: Strength): Move | null;
  /** Stands in for `match.play`, to watch or check each input. */
  play?(input: Move, seat: Seat | null, time: GameTime): Step | Rejection;
  /** Hears what a server would log. */
  complain?(message: string, task: Task): void;
}

/** Drives a match's scheduler as a server's room does, but with no network, no store, and time that is wound by hand. */
export class LocalRoom<State extends object = object> {
  readonly match: Match<State>;
  sitters: Sitter[];
  now: GameTime;
  readonly #options: LocalRoomOptions;
  readonly #scheduler = new Scheduler();

  constructor(match: Match<State>, sitters: Sitter[], options: LocalRoomOptions = {}) {
    this.match = match;
    this.sitters = sitters;
    this.now = match.time;
    this.#options = options;
  }

  start(): Rejection | null {
    const { match, sitters } = this;
    const why = match.cannotStart(sitters.map((sitter) => choiceOf(match.game, sitter)));
    if (why) return reject("cannot-start", why);
    return this.play(startInput(match.game, sitters, sitters.find(({ bot }) => !bot)?.seat), null);
  }

  play(input: Move, seat: Seat | null): Rejection | null {
    const step = this.#options.play?.(input, seat, this.now) ?? this.match.play(input, seat, this.now);
    return "entry" in step ? null : step;
  }

  next(): Task | null {
    if (this.match.seq === 0 || this.match.outcome()) return null;
    const isWatched = this.sitters.some(({ presence }) => presence === "here");
    return this.#scheduler.next(this.match, { sitters: this.sitters, isWatched }, this.now);
  }

  /** Winds the time on to the next task and carries it out. False when none is due by `until`. */
  step(until: GameTime = Infinity): boolean {
    const task = this.next();
    if (!task || task.at > until) return false;
    this.now = Math.max(this.now, Math.ceil(task.at));
    this.#scheduler.begin(task, this.match);
    const refusal = task.kind === "bot" ? this.#playBot(task) : this.play(...inputOf(task));
    const complaint = this.#scheduler.end(task, this.match, refusal);
    if (complaint) this.#options.complain?.(complaint, task);
    return true;
  }

  /** Carries out all that is due without time passing. */
  catchUp(): void {
    while (this.step(this.now));
  }

  #playBot({ seat, strength }: BotTask): Rejection | null {
    const move = this.#options.think?.(seat, strength);
    if (!move) return null;
    const action = this.match.game.action.safeParse(move);
    return action.success ? this.play(action.data, seat) : reject("bad-request", action.error.message);
  }
}
