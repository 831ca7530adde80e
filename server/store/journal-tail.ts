// Each match has its own page in the journal's index, so a commit for a hundred rooms would write a hundred
// pages. It writes one row at the end of `journal_tail` instead, and those entries are filed into `journal`
// later, a match at a time.
//
// What is in either table is stored. A match's waiting entries all come after its filed ones, which is how
// they are told apart from the copies that stay in the tail until its row can go.
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { JOURNAL_COLUMNS, type JournalValues } from "./journal.ts";

export interface TailPolicy {
  /** A commit for fewer rooms than this goes straight into the journal. */
  crowd: number;
  /** A commit files one match for each so many of its rooms, and so many moves come to share a page. */
  share: number;
  /** Bounds the table, and its copy in memory. */
  mostCharacters: number;
}

export const TAIL_POLICY: TailPolicy = { crowd: 4, share: 16, mostCharacters: 8_000_000 };

interface Waiting {
  /** The tail's row that holds the first of the entries. */
  since: number;
  entries: JournalValues[];
}

interface Tail {
  /** By match, the oldest first. */
  waiting: Map<string, Waiting>;
  /** A row's key counts the characters before it. This is the next one's. */
  end: number;
}

/** Whatever writes must be called in a transaction, and `forget` when that is rolled back. */
export class JournalTail {
  readonly #policy: TailPolicy;
  readonly #sql: Record<"file" | "lastFiled" | "add" | "read" | "dropBefore", StatementSync>;
  #known: Tail | null = null;

  constructor(sqlite: DatabaseSync, policy: TailPolicy) {
    this.#policy = policy;
    this.#sql = {
      file: sqlite.prepare(`insert into journal (${JOURNAL_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?)`),
      lastFiled: sqlite.prepare("select max(seq) as seq from journal where match_id = ?"),
      add: sqlite.prepare("insert into journal_tail (at, entries) values (?, ?)"),
      read: sqlite.prepare("select at, entries from journal_tail order by at"),
      dropBefore: sqlite.prepare("delete from journal_tail where at < ?"),
    };
  }

  append(entries: JournalValues[], rooms: number): void {
    const { crowd, share, mostCharacters } = this.#policy;
    const tail = this.#tail;
    const added: JournalValues[] = [];
    for (const entry of entries) {
      if (rooms >= crowd && this.#letWait(tail, entry, tail.end)) added.push(entry);
      else {
        this.#file(entry[0]);
        this.#sql.file.run(...entry);
      }
    }
    if (added.length > 0) {
      const text = JSON.stringify(added);
      this.#sql.add.run(tail.end, text);
      tail.end += text.length;
    }
    let due = rooms / share;
    for (const [match, { since }] of tail.waiting) {
      if (due-- <= 0 && tail.end - since <= mostCharacters) break;
      this.#file(match);
    }
    this.#trim();
  }

  waitingOf(match: string): readonly JournalValues[] {
    return this.#tail.waiting.get(match)?.entries ?? [];
  }

  /** Those of the given matches that have entries waiting, or all that have. */
  waitingAmong(matches?: readonly unknown[]): string[] {
    const { waiting } = this.#tail;
    return matches
      ? matches.filter((match): match is string => waiting.has(match as string))
      : [...waiting.keys()];
  }

  file(matches: string[]): void {
    for (const match of matches) this.#file(match);
    this.#trim();
  }

  forget(): void {
    this.#known = null;
  }

  get #tail(): Tail {
    return (this.#known ??= this.#read());
  }

  #read(): Tail {
    const tail: Tail = { waiting: new Map(), end: 0 };
    for (const { at, entries } of this.#sql.read.all() as { at: number; entries: string }[]) {
      for (const entry of JSON.parse(entries) as JournalValues[]) this.#letWait(tail, entry, at);
      tail.end = at + entries.length;
    }
    return tail;
  }

  /** False for an entry that the journal might refuse. Filed later, it would fail another room's commit. */
  #letWait({ waiting }: Tail, entry: JournalValues, since: number): boolean {
    const [match, seq] = entry;
    const known = waiting.get(match);
    const last = known?.entries.at(-1)?.[1] ?? Number(this.#sql.lastFiled.get(match)?.seq);
    if (seq <= last || !isWellFormed(entry)) return false;
    if (known) known.entries.push(entry);
    else waiting.set(match, { since, entries: [entry] });
    return true;
  }

  #file(match: string): void {
    const { waiting } = this.#tail;
    for (const entry of waiting.get(match)?.entries ?? []) this.#sql.file.run(...entry);
    waiting.delete(match);
  }

  /** Once nothing waits the tail is empty, so no copy can bring back an entry that is then deleted. */
  #trim(): void {
    const { waiting, end } = this.#tail;
    const [oldest] = waiting.values();
    this.#sql.dropBefore.run(oldest?.since ?? end);
  }
}

/** A faulty game can make an entry that its type does not allow. */
function isWellFormed([, seq, version, time, seat, actionId, input, events]: JournalValues): boolean {
  return (
    Number.isFinite(seq) &&
    Number.isFinite(version) &&
    Number.isFinite(time) &&
    (seat === null || Number.isFinite(seat)) &&
    (actionId === null || typeof actionId === "string") &&
    typeof input === "string" &&
    typeof events === "string"
  );
}
