import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import type { RoomWrite, Store } from "../store/store.ts";
import { asClosingRefusal, storageRefusal } from "./services.ts";

/**
 * A commit costs as much as a dozen moves. While several rooms write at once, commits begin at least this
 * far apart, so that more moves share each. A lone player never waits for it.
 */
const BUSY_GAP_MS = 6;

export interface Writer {
  takeWrite(): RoomWrite | null;
  committed(): void;
  failed(why: Refusal): void;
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
  #enlisted: Writer[] = [];
  #running = false;
  readonly #gapMs: number;
  #nextAt = 0;

  constructor(store: Store, log: Logger, gapMs = BUSY_GAP_MS) {
    super();
    this.#gapMs = gapMs;
    this.#store = store;
    this.#log = log;
  }

  enlist(writer: Writer): void {
    this.#enlisted.push(writer);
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
    const group = this.#enlisted.flatMap((writer) => {
      const write = writer.takeWrite();
      return write ? [{ writer, write }] : [];
    });
    this.#enlisted = [];
    if (group.length > 0) {
      const began = performance.now();
      const verdict = await this.#commit(group.map(({ write }) => write));
      for (const { writer, write } of group) this.#tell(writer, verdict(write));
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

  #tell(writer: Writer, why: Refusal | null): void {
    try {
      if (why) writer.failed(why);
      else writer.committed();
    } catch (error) {
      // One room's fault must not hold up the others' output.
      writer.failed(asClosingRefusal(error, this.#log));
    }
  }
}
