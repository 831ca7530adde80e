import type { ChatLine } from "../../shared/core/protocol.ts";
import type { Refusal } from "../../shared/core/refusal.ts";
import type { MatchRecord, RoomRecord, RoomWrite, StoredEntry } from "../store/store.ts";
import type { GroupCommit, Writer } from "./group-commit.ts";

interface Output {
  send(): void;
  cancel: ((why: Refusal) => void) | undefined;
}

/**
 * One room's output gate. A room decides at once and runs ahead of the disk, but nothing that it says
 * leaves until everything that it wrote before is committed. Outputs keep their order.
 */
export class Gate implements Writer {
  readonly #commits: GroupCommit;
  readonly #code: string;
  readonly #epoch: number;
  readonly #onBroken: (why: Refusal) => void;
  /** Written since the last commit began, and the outputs that wait for it. */
  #next: { write: RoomWrite; outputs: Output[] } | null = null;
  /** The outputs that wait for the commit that is under way, if there is one. */
  #afterCurrent: Output[] | null = null;
  #broken: Refusal | null = null;

  constructor(commits: GroupCommit, code: string, epoch: number, onBroken: (why: Refusal) => void) {
    this.#commits = commits;
    this.#code = code;
    this.#epoch = epoch;
    this.#onBroken = onBroken;
  }

  writeRoom(room: RoomRecord): void {
    this.#write().room = room;
  }

  writeMatch(match: MatchRecord): void {
    const { matches } = this.#write();
    if (matches.at(-1)?.id === match.id) matches.pop();
    matches.push(match);
  }

  writeEntry(match: string, entry: StoredEntry): void {
    this.#write().entries.push({ match, entry });
  }

  writeChat(line: ChatLine, forgetUpTo: number): void {
    const write = this.#write();
    write.chat.push(line);
    write.forgetChatUpTo = forgetUpTo;
  }

  /** Calls `send` once all writes so far are stored, or `cancel` if they never will be. */
  after(send: () => void, cancel?: (why: Refusal) => void): void {
    if (this.#broken) cancel?.(this.#broken);
    else if (this.#next) this.#next.outputs.push({ send, cancel });
    else if (this.#afterCurrent) this.#afterCurrent.push({ send, cancel });
    else send();
  }

  stored(): Promise<void> {
    return new Promise((resolve, reject) => this.after(resolve, reject));
  }

  takeWrite(): RoomWrite | null {
    if (!this.#next || this.#broken) return null;
    const { write, outputs } = this.#next;
    this.#afterCurrent = outputs;
    this.#next = null;
    return write;
  }

  committed(): void {
    // An output may add another; it lands at the end of this list and so keeps its place.
    for (const output of this.#afterCurrent ?? []) output.send();
    this.#afterCurrent = null;
  }

  /** What is in memory may now differ from what is stored, so the gate stays shut for good. */
  failed(why: Refusal): void {
    const outputs = [...(this.#afterCurrent ?? []), ...(this.#next?.outputs ?? [])];
    this.#broken = why;
    this.#afterCurrent = null;
    this.#next = null;
    for (const output of outputs) output.cancel?.(why);
    this.#onBroken(why);
  }

  #write(): RoomWrite {
    if (this.#next) return this.#next.write;
    this.#commits.enlist(this);
    const write: RoomWrite = {
      code: this.#code,
      epoch: this.#epoch,
      room: null,
      matches: [],
      entries: [],
      chat: [],
      forgetChatUpTo: 0,
    };
    this.#next = { write, outputs: [] };
    return write;
  }
}
