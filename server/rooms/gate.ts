// The output gate: nothing that a room says leaves until what it has written is stored.
import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { ChatLine } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import type { MatchRecord, RoomRecord, RoomWrite, Store, StoredEntry } from "../store/store.ts";
import type { Connection, Outgoing } from "./connection.ts";
import { asClosingRefusal, storageRefusal } from "./errors.ts";

/**
 * A commit costs as much as a dozen moves. While several rooms write at once, commits begin at least this
 * far apart, so that more moves share each. A lone player never waits for it.
 */
const BUSY_GAP_MS = 6;

export interface Mail {
  to: readonly Connection[];
  message: Outgoing;
}

interface Output {
  send(): void;
  cancel: ((why: Refusal) => void) | undefined;
}

/** One room's gate. The room decides at once and runs ahead of the disk, and its outputs wait here in order. */
export class Gate {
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

  writeEntry(match: string, entry: StoredEntry, news: Mail[]): void {
    this.#write().entries.push({ match, entry });
    for (const mail of news) this.send(mail);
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

/**
 * Stores the writes of all rooms, one transaction at a time. What arrives during one goes into the next,
 * so a quiet server commits at once and a busy one shares each wait for the disk among many moves.
 */
export class GroupCommit extends EventEmitter<{
  committed: [{ entries: number; fenced: number; ms: number }];
  failed: [];
}> {
  readonly #store: Store;
  readonly #log: Logger;
  #enlisted: Gate[] = [];
  #running = false;
  readonly #gapMs: number;
  #nextAt = 0;

  constructor(store: Store, log: Logger, gapMs = BUSY_GAP_MS) {
    super();
    this.#gapMs = gapMs;
    this.#store = store;
    this.#log = log;
  }

  enlist(gate: Gate): void {
    this.#enlisted.push(gate);
    if (this.#running) return;
    this.#running = true;
    this.#schedule();
  }

  #schedule(): void {
    const wait = this.#nextAt - performance.now();
    // Even with no wait, everything that has already arrived on the sockets gets to join in.
    if (wait > 0.5) setTimeout(() => void this.#run(), wait);
    else setImmediate(() => void this.#run());
  }

  async #run(): Promise<void> {
    const group = this.#enlisted.flatMap((gate) => {
      const write = gate.takeWrite();
      return write ? [{ gate, write }] : [];
    });
    this.#enlisted = [];
    if (group.length > 0) {
      const began = performance.now();
      const verdict = await this.#commit(group.map(({ write }) => write));
      for (const { gate, write } of group) this.#tell(gate, verdict(write));
      const isBusy = group.length + this.#enlisted.length > 1;
      this.#nextAt = isBusy ? began + this.#gapMs : 0;
    }
    if (this.#enlisted.length > 0) this.#schedule();
    else this.#running = false;
  }

  async #commit(writes: RoomWrite[]): Promise<(write: RoomWrite) => Refusal | null> {
    try {
      const began = performance.now();
      const fenced = new Set(await this.#store.commit(writes));
      const entries = writes.reduce(
        (sum, write) => sum + (fenced.has(write.code) ? 0 : write.entries.length),
        0,
      );
      this.emit("committed", { entries, fenced: fenced.size, ms: performance.now() - began });
      return ({ code }) =>
        fenced.has(code) ? refusal("unavailable", "Another process has taken this room over.", 1) : null;
    } catch (error) {
      this.#log.error({ err: error, rooms: writes.length }, "commit failed");
      this.emit("failed");
      return () => storageRefusal(error);
    }
  }

  #tell(gate: Gate, why: Refusal | null): void {
    try {
      if (why) gate.failed(why);
      else gate.committed();
    } catch (error) {
      // One room's fault must not hold up the others' output.
      gate.failed(asClosingRefusal(error, this.#log));
    }
  }
}
