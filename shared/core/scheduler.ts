// What happens next in a match when nobody makes a move: who is away, deadlines, bots and stand-ins.
import type { GameTime, Rejection, Seat, Strength } from "./game.ts";
import type { Entrant } from "./lineup.ts";
import type { Match } from "./match.ts";

/** Rules may ask for one deadline again and again, to play out a chain of events. This many is a loop. */
export const MOST_DEADLINES_RUNNING = 200;
/** A bot whose move is refused waits twice as long after each try, within these bounds. */
const SHORTEST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 30_000;

/** Whoever has a seat. `missing` is the grace between being here and being away. */
export interface Sitter extends Entrant {
  presence: "here" | "missing" | "away";
}

export interface Attendance {
  sitters: readonly Sitter[];
  /** Deadlines and bots wait while nobody is there to see them. */
  isWatched: boolean;
}

export type Task =
  | { kind: "presence"; at: GameTime; seat: Seat; isAway: boolean }
  | { kind: "deadline"; at: GameTime }
  | { kind: "bot"; at: GameTime; seat: Seat; strength: Strength };

export type BotTask = Extract<Task, { kind: "bot" }>;

interface Bot {
  /** When it will next look at its view, once that is settled. */
  at: GameTime | null;
  /** The `seq` that it last looked at. With nothing new there, it has nothing new to do. */
  lookedAt: number | null;
  isThinking: boolean;
  /** The least wait before its next try, after a refusal. */
  retryMs: number;
}

/** The deadlines that were last told, with no other entry and no later deadline among them. */
interface DeadlineRun {
  at: GameTime;
  length: number;
  endsAtSeq: number;
  isStopped: boolean;
}

/** The input that tells the rules of a task, and the seat that it concerns. */
export function inputOf(task: Exclude<Task, BotTask>): [input: { type: string }, seat: Seat | null] {
  if (task.kind === "deadline") return [{ type: "@deadline" }, null];
  return [{ type: task.isAway ? "@away" : "@back" }, task.seat];
}

/**
 * Schedules one match that is being played. It has no clock and does nothing itself: its driver asks for the
 * `next` task after every change, and when that is due, carries it out between `begin` and `end`.
 */
export class Scheduler {
  readonly #bots = new Map<Seat, Bot>();
  /** The seats whose news the rules would not take, and the `seq` from which they are told again. */
  readonly #unheard = new Map<Seat, number>();
  #deadlines: DeadlineRun | null = null;

  /** With `onFault`, rules that fail about their bots still have their deadline, and the other way round. */
  next(match: Match, attendance: Attendance, now: GameTime, onFault?: (fault: unknown) => void): Task | null {
    const news = this.#presenceNews(match, attendance.sitters, now);
    if (news) return news;
    const ask = (part: () => Task | null): Task | null => {
      try {
        return part();
      } catch (fault) {
        if (!onFault) throw fault;
        onFault(fault);
        return null;
      }
    };
    const bot = ask(() => this.#nextBot(match, attendance, now));
    const deadline = attendance.isWatched ? ask(() => this.#nextDeadline(match)) : null;
    return deadline && (!bot || deadline.at <= bot.at) ? deadline : bot;
  }

  /** A bot may take its time, and other tasks and moves can come before its `end`. */
  begin(task: Task, match: Match): void {
    if (task.kind === "bot") {
      const bot = this.#bot(task.seat);
      bot.at = null;
      bot.lookedAt = match.seq;
      bot.isThinking = true;
    }
    if (task.kind === "deadline") {
      const run = this.#deadlines;
      // One that has been stopped gets one try after each move, and not a whole run.
      if (run && task.at <= run.at && (run.endsAtSeq === match.seq || run.isStopped)) run.length++;
      else this.#deadlines = { at: task.at, length: 1, endsAtSeq: match.seq, isStopped: false };
    }
  }

  /** Takes the rules' refusal of the task's input, if any. Returns what the game's author should be told. */
  end(task: Task, match: Match, refusal: Rejection | null): string | null {
    switch (task.kind) {
      case "presence":
        // Rules that threw are not tried again with every move, since each try costs a reload of the match.
        if (refusal) this.#unheard.set(task.seat, refusal.code === "rules-failed" ? Infinity : match.seq + 1);
        return null;
      case "deadline":
        return this.#endDeadline(match, refusal);
      case "bot":
        return this.#endBot(task.seat, match, refusal);
    }
  }

  #presenceNews(match: Match, sitters: readonly Sitter[], now: GameTime): Task | null {
    for (const { seat, presence } of sitters) {
      if (presence === "missing") continue;
      const isAway = presence === "away";
      if (isAway === match.isAway(seat)) this.#unheard.delete(seat);
      else if (match.seq >= (this.#unheard.get(seat) ?? 0))
        return { kind: "presence", at: now, seat, isAway };
    }
    return null;
  }

  #nextDeadline(match: Match): Task | null {
    const run = this.#deadlines;
    // Any other entry may have mended the state, and gives the deadline another chance.
    if (run?.isStopped && run.endsAtSeq === match.seq) return null;
    const at = match.deadline();
    return at === null ? null : { kind: "deadline", at };
  }

  #endDeadline(match: Match, refusal: Rejection | null): string | null {
    const run = this.#deadlines as DeadlineRun;
    run.endsAtSeq = match.seq;
    const next = match.outcome() ? null : match.deadline();
    run.isStopped = false;
    if (next === null || next > run.at) {
      this.#deadlines = null;
      return null;
    }
    const hasChanged = !refusal && match.changedAtSeq === match.seq;
    if (hasChanged && run.length < MOST_DEADLINES_RUNNING) return null;
    run.isStopped = true;
    const cause = refusal
      ? `@deadline was refused: ${refusal.message}`
      : hasChanged
        ? `it was told ${run.length} times running`
        : "@deadline emitted nothing";
    return `The deadline at ${run.at} ms does not move on, and was stopped (${cause})`;
  }

  #nextBot(match: Match, attendance: Attendance, now: GameTime): Task | null {
    const seats = botSeats(match, attendance);
    for (const [seat, { isThinking }] of this.#bots)
      if (!isThinking && !seats.has(seat)) this.#bots.delete(seat);

    let first: BotTask | null = null;
    for (const [seat, strength] of seats) {
      const bot = this.#bot(seat);
      if (bot.isThinking || bot.lookedAt === match.seq) continue;
      bot.at ??= now + Math.max(match.botPace(seat, strength), bot.retryMs);
      if (!first || bot.at < first.at) first = { kind: "bot", at: bot.at, seat, strength };
    }
    return first;
  }

  #endBot(seat: Seat, match: Match, refusal: Rejection | null): string | null {
    const bot = this.#bot(seat);
    bot.isThinking = false;
    // A move that another has overtaken is nobody's fault, and the bot looks again anyway.
    if (!refusal || bot.lookedAt !== match.seq) {
      bot.retryMs = 0;
      return null;
    }
    bot.lookedAt = null;
    bot.retryMs = Math.min(Math.max(bot.retryMs * 2, SHORTEST_RETRY_MS), LONGEST_RETRY_MS);
    return `The bot in seat ${seat} made no move, and will try again (${refusal.message})`;
  }

  #bot(seat: Seat): Bot {
    const bot = this.#bots.get(seat) ?? { at: null, lookedAt: null, isThinking: false, retryMs: 0 };
    this.#bots.set(seat, bot);
    return bot;
  }
}

/** The seats that bots play now: their own, and those that the game wants a stand-in for. */
export function botSeats(match: Match, { sitters, isWatched }: Attendance): Map<Seat, Strength> {
  const seats = new Map<Seat, Strength>();
  // A real-time game's bots are asked on each tick.
  if (!isWatched || match.game.realtime) return seats;
  for (const seat of match.standIns()) seats.set(seat, "strong");
  for (const { seat, bot } of sitters) if (bot) seats.set(seat, bot);
  return seats;
}
