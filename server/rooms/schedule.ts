import type { GameTime, Move } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import type { Refusal } from "../../shared/core/refusal.ts";
import { type Attendance, botSeats, type BotTask, inputOf, type Task } from "../../shared/core/scheduler.ts";
import type { Cancel } from "../base/clock.ts";
import type { Command, Request, Room } from "./draft.ts";
import type { LoadedMatch } from "./loaded-match.ts";
import { askBot } from "./slow-work.ts";

/** Drives the scheduler of a room's match by the clock, and turns its tasks into commands. */
export class Schedule {
  readonly #room: Room;
  readonly #submit: (request: Request) => void;
  #alarm: { match: LoadedMatch; at: GameTime; cancel: Cancel } | null = null;
  #hasRung = false;
  /** The task that was decided last. The scheduler hears of it once the match is sound again. */
  #ended: { match: LoadedMatch; task: Task; refusal: Refusal | null } | null = null;

  constructor(room: Room, submit: (request: Request) => void) {
    this.#room = room;
    this.#submit = submit;
  }

  /** Call it after every command. It gives what must be done before the next, or sets the alarm. */
  due(): Request | null {
    try {
      this.#conclude();
      return this.#next();
    } catch (error) {
      this.#onFault(error);
      return null;
    }
  }

  /** The command before is stored all the same, so this must not turn its answer into a refusal. */
  readonly #onFault = (error: unknown): void => {
    this.#room.services.log.error({ err: error, match: this.#room.match.record.id }, "rules failed");
  };

  stop(): void {
    this.#alarm?.cancel();
    this.#alarm = null;
  }

  #next(): Request | null {
    const { match } = this.#room;
    const hasRung = this.#hasRung;
    const now = match.now();
    const task = this.#isRunning
      ? match.scheduler.next(match.runner, this.#attendance(), now, this.#onFault)
      : null;
    if (task?.kind !== "presence") {
      this.#hasRung = false;
      // Even what is overdue waits for the alarm, so that a chain of such tasks lets everything else in between.
      if (!task || !hasRung || task.at > now) return this.#setAlarm(task);
    }
    match.scheduler.begin(task, match.runner);
    if (task.kind !== "bot") return this.#requestFor(match, task, (draft) => draft.tell(...inputOf(task)));
    this.#think(match, task);
    return this.#next();
  }

  get #isRunning(): boolean {
    const { match } = this.#room;
    return match.record.phase === "playing" && !match.isJournalFull;
  }

  #attendance(): Attendance {
    const { record, presence } = this.#room;
    return {
      sitters: record.seats.map(({ seat, bot }) => ({
        seat,
        bot,
        presence: bot ? "here" : presence.of(seat),
      })),
      isWatched: presence.isAnyoneHere,
    };
  }

  #setAlarm(task: Task | null): null {
    const { match, services } = this.#room;
    if (this.#alarm?.match === match && this.#alarm.at === task?.at) return null;
    this.stop();
    if (!task) return null;
    const ring = (): void => {
      this.#alarm = null;
      this.#submit({ command: () => (this.#hasRung = true), taken() {}, refused() {} });
    };
    this.#alarm = { match, at: task.at, cancel: services.clock.after(task.at - match.now(), ring) };
    return null;
  }

  /** The room goes on meanwhile. A bot's chances are not from the match's seed: what it does must tell nothing about that. */
  #think(match: LoadedMatch, task: BotTask): void {
    const { services } = this.#room;
    const { seat, strength } = task;
    const ask = async (): Promise<Move | null> =>
      askBot(services, match, { view: match.runner.view(seat), seat, strength, seed: services.entropy(32) });
    const isStillWanted = (): boolean =>
      this.#room.match === match && this.#isRunning && botSeats(match.runner, this.#attendance()).has(seat);
    const submit = (command: Command<unknown>): void => this.#submit(this.#requestFor(match, task, command));
    ask().then(
      (move) =>
        submit(
          (draft) => move && isStillWanted() && draft.tell(parse(match.game.action, move, "action"), seat),
        ),
      (error: unknown) =>
        submit(() => {
          throw error;
        }),
    );
  }

  #requestFor(match: LoadedMatch, task: Task, command: Command<unknown>): Request {
    return {
      command,
      taken: () => (this.#ended = { match, task, refusal: null }),
      refused: (refusal) => (this.#ended = { match, task, refusal }),
    };
  }

  #conclude(): void {
    if (!this.#ended) return;
    const { match, task, refusal } = this.#ended;
    this.#ended = null;
    const complaint = match.scheduler.end(task, match.runner, refusal);
    if (complaint) this.#room.services.log.warn({ game: match.game.id, match: match.record.id }, complaint);
  }
}
