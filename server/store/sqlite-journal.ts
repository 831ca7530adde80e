import type { DatabaseSync, StatementSync } from "node:sqlite";
import { type Appending, JOURNAL_COLUMNS, type JournalValues } from "./journal.ts";
import { JournalTail, type TailPolicy } from "./journal-tail.ts";
import { SqliteOwners } from "./sqlite-owners.ts";

/** Reads and writes SQLite's journal, and keeps its tail out of sight of every other query. */
export class SqliteJournal {
  readonly #sqlite: DatabaseSync;
  readonly #tail: JournalTail;
  readonly #owners: SqliteOwners;
  readonly #begin: StatementSync;
  readonly #commit: StatementSync;
  readonly #read: StatementSync;
  /** Whether what is kept in memory depends on a transaction that is not this class's own. */
  #isAtStake = false;

  constructor(sqlite: DatabaseSync, policy: TailPolicy) {
    this.#sqlite = sqlite;
    this.#tail = new JournalTail(sqlite, policy);
    this.#owners = new SqliteOwners(sqlite);
    this.#begin = sqlite.prepare("begin");
    this.#commit = sqlite.prepare("commit");
    this.#read = sqlite.prepare(
      `select ${JOURNAL_COLUMNS} from journal where match_id = ? and seq > ? order by seq limit ?`,
    );
    this.#read.setReturnArrays(true);
  }

  /** Returns the codes of the rooms whose epochs do not hold. */
  append(appendings: Appending[]): string[] {
    const now = Date.now();
    const fenced: string[] = [];
    this.#atOnce(() => {
      const entries: JournalValues[] = [];
      for (const [code, epoch, ...rows] of appendings) {
        if (this.#owners.holds(code, epoch, now)) for (const row of rows) entries.push(row);
        else fenced.push(code);
      }
      this.#tail.append(entries, appendings.length);
    });
    return fenced;
  }

  /** It files nothing, so it works on a full disk too. */
  read(match: string, after: number, most: number): JournalValues[] {
    const filed = this.#read.all(match, after, most) as unknown as JournalValues[];
    if (filed.length === most) return filed;
    return filed.concat(this.#tail.waitingOf(match).filter(([, seq]) => seq > after)).slice(0, most);
  }

  /** Is told of each of Kysely's queries before it runs, and files what that could otherwise miss. */
  before(query: string, parameters: readonly unknown[]): void {
    if (query === "begin") this.#isAtStake = false;
    if (query === "rollback" && this.#isAtStake) this.#forget();
    if (!/\bjournal\b/.test(query)) return;
    const readsOneMatch = /^select [^()]* from "journal" where "match_id" = \?(?!.* or )/.test(query);
    const matches = this.#tail.waitingAmong(readsOneMatch ? parameters : undefined);
    if (matches.length > 0) this.#atOnce(() => this.#tail.file(matches));
  }

  /** Works in the transaction that is open, or else in one of its own. */
  #atOnce(work: () => void): void {
    const sqlite = this.#sqlite;
    if (sqlite.isTransaction) {
      this.#isAtStake = true;
      return work();
    }
    this.#begin.run();
    try {
      work();
      this.#commit.run();
    } catch (error) {
      this.#forget();
      if (sqlite.isTransaction) sqlite.exec("rollback");
      throw error;
    }
  }

  #forget(): void {
    this.#tail.forget();
    this.#owners.forget();
  }
}
