import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Logger } from "pino";
import type { Game, Move } from "../../shared/core/game.ts";
import type { Cancel } from "../base/clock.ts";
import { onStall, watched } from "../base/stall-alarm.ts";

/** Once calls of one kind have stopped the process this often in an hour, the next would most likely do so too. */
const MOST_STALLS = 3;
const HOUR_MS = 3_600_000;

/** A call of a game's rules. */
export interface RulesCall {
  game: Game;
  match: string;
  /** The input that they are given, or else what they are asked. */
  what: Move | string;
}

/** A line of the file. */
interface Note extends Omit<RulesCall, "game"> {
  game: string;
  version: number;
  revision?: string;
  /** When it stopped the process, which a job does not. */
  stalledAt?: number;
}

const kindOf = (what: Move | string): string => (typeof what === "string" ? what : what.type);

function notesIn(file: string): Note[] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.flatMap((line) => {
    try {
      const note = JSON.parse(line.trim()) as Note;
      return note.what ? [note] : [];
    } catch {
      // A line that is blank or cut short bars nothing.
      return [];
    }
  });
}

/** Watches the rules' calls, and remembers those that ran without end, so that none is made twice. */
export class Watchdog {
  readonly #log: Logger;
  readonly #file: string | undefined;
  readonly #revision: string | undefined;
  readonly #notes: Note[];
  #running: RulesCall | null = null;

  /** A call is barred only for the same `revision` of a project's code, since an edit may have mended it. */
  constructor(log: Logger, file?: string, revision?: string) {
    this.#log = log;
    this.#file = file;
    this.#revision = revision;
    this.#notes = (file ? notesIn(file) : []).filter((note) => note.revision === revision);
  }

  /** `end` must end or replace the process. No move that was acknowledged is lost by that. */
  watch(mostMs: number, end: () => void): Cancel {
    return onStall(mostMs, () => {
      if (!this.#running) return;
      const cause = `They have taken over ${mostMs} ms or too much memory, so the process must start again.`;
      this.bar(this.#running, new Error(cause), Date.now());
      end();
    });
  }

  requireUnbarred({ game, match, what }: RulesCall): void {
    if (this.#notes.length === 0) return;
    const kind = kindOf(what);
    const alike = this.#notes.filter(
      (note) => note.game === game.id && note.version === game.version && kindOf(note.what) === kind,
    );
    if (alike.some((note) => note.match === match && JSON.stringify(note.what) === JSON.stringify(what)))
      throw new Error(`The call "${kind}" ran without end in this match, and is not made again.`);
    if (alike.filter(({ stalledAt = 0 }) => Math.abs(Date.now() - stalledAt) < HOUR_MS).length >= MOST_STALLS)
      throw new Error(`The call "${kind}" has run without end ${MOST_STALLS} times within the hour.`);
  }

  run<T>(call: RulesCall, rule: () => T): T {
    this.requireUnbarred(call);
    if (this.#running) return rule();
    this.#running = call;
    try {
      return watched(rule);
    } finally {
      this.#running = null;
    }
  }

  bar({ game, match, what }: RulesCall, cause: unknown, stalledAt?: number): void {
    const file = this.#file;
    const note = { game: game.id, version: game.version, revision: this.#revision, match, what, stalledAt };
    this.#notes.push(note);
    // An input can hold a player's words, so the log has its type, and the file all of it.
    this.#log.error({ game: game.id, match, input: kindOf(what), file, err: cause }, "rules ran without end");
    if (!file) return;
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      appendFileSync(file, `${JSON.stringify(note)}\n`, { mode: 0o600 });
    } catch (error) {
      this.#log.error({ err: error }, "could not note that, so it can happen again after a restart");
    }
  }
}
