// The output gate: nothing that a room says leaves until what it has written is stored.
import type { Refusal } from "../../shared/core/refusal.ts";
import type {
  MatchRecord,
  RoomRecord,
  RoomWrite,
  SaveRecord,
  StoredEntry,
  StoredLine,
} from "../store/store.ts";
import type { Connection, Outgoing } from "./connection.ts";
import type { GroupCommit, Writer } from "./group-commit.ts";

export interface Mail {
  to: readonly Connection[];
  message: Outgoing;
}

interface Output {
  send(): void;
  cancel: ((why: Refusal) => void) | undefined;
}

interface Keeper {
  /** It calls `send`, which lets out what has waited for a commit. */
  opens(send: () => void): void;
  breaks(why: Refusal): void;
}

/** One room's gate. The room decides at once and runs ahead of the disk, and its outputs wait here in order. */
export class Gate implements Writer {
  readonly #commits: GroupCommit;
  readonly #code: string;
  readonly #epoch: number;
  readonly #keeper: Keeper;
  /** Written since the last commit began, and the outputs that wait for it. */
  #next: { write: RoomWrite; outputs: Output[] } | null = null;
  /** The outputs that wait for the commit that is under way, if there is one. */
  #afterCurrent: Output[] | null = null;
  #broken: Refusal | null = null;

  constructor(commits: GroupCommit, code: string, epoch: number, keeper: Keeper) {
    this.#commits = commits;
    this.#code = code;
    this.#epoch = epoch;
    this.#keeper = keeper;
  }

  writeRoom(room: RoomRecord): void {
    this.#write().room = room;
  }

  writeMatch(match: MatchRecord): void {
    const { matches } = this.#write();
    if (matches.at(-1)?.id === match.id) matches.pop();
    matches.push(match);
  }

  writeEntry(match: string, entry: StoredEntry, news: Mail[]): void {
    this.#write().entries.push({ match, entry });
    for (const mail of news) this.send(mail);
  }

  writeEnding(saves: SaveRecord[], endings: string[]): void {
    const write = this.#write();
    write.saves = [...(write.saves ?? []), ...saves];
    write.endings = [...(write.endings ?? []), ...endings];
  }

  writeChat(line: StoredLine, forgetUpTo: number): void {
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

  /** For what need not be stored first. It waits only so as not to overtake another output. */
  inOrder(send: () => void): void {
    const waiting = this.#next?.outputs.length ? this.#next.outputs : this.#afterCurrent;
    if (waiting?.length) waiting.push({ send, cancel: undefined });
    else if (!this.#broken) send();
  }

  /** Whether all that it has written is stored. */
  get isIdle(): boolean {
    return !this.#next && !this.#afterCurrent && !this.#broken;
  }

  send({ to, message }: Mail): void {
    this.after(() => {
      for (const connection of to) connection.send(message);
    });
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
    this.#keeper.opens(() => {
      // An output may add another; it lands at the end of this list and so keeps its place.
      for (const output of this.#afterCurrent ?? []) output.send();
    });
    this.#afterCurrent = null;
  }

  /** What is in memory may now differ from what is stored, so the gate stays shut for good. */
  failed(why: Refusal): void {
    const outputs = [...(this.#afterCurrent ?? []), ...(this.#next?.outputs ?? [])];
    this.#broken = why;
    this.#afterCurrent = null;
    this.#next = null;
    for (const output of outputs) output.cancel?.(why);
    this.#keeper.breaks(why);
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
