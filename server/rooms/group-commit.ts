import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { isDamage, type RoomWrite, type Store, StoreUnreachable } from "../store/store.ts";
import { CommitPace } from "./commit-pace.ts";
import { asClosingRefusal, logStoreFailure, storageRefusal } from "./errors.ts";

/** A store that takes longer than this over a write is not working. */
const SLOWEST_WRITE_MS = 3000;

/** A room's gate, as a commit sees it. */
export interface Writer {
  takeWrite(): RoomWrite | null;
  committed(): void;
  failed(why: Refusal): void;
}

type Verdict = (write: RoomWrite) => Refusal | null;

function whyLeftOut({ saves = [] }: RoomWrite): Refusal {
  if (saves.length > 0)
    return refusal("unavailable", "A player's progress has just changed in another match.");
  return refusal("unavailable", "Another process has taken this room over.", 1);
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
  readonly #pace: Pick<CommitPace, "gapMs">;
  #nextAt = 0;
  #committingSince = Infinity;
  /** Of the last commit. */
  #failure: { why: Refusal; at: number } | null = null;
  #trial: Promise<void> | null = null;

  constructor(store: Store, log: Logger, pace: Pick<CommitPace, "gapMs"> = new CommitPace()) {
    super();
    this.#pace = pace;
    this.#store = store;
    this.#log = log;
  }

  enlist(gate: Writer): void {
    this.#enlisted.push(gate);
    if (this.#running) return;
    this.#running = true;
    this.#schedule();
  }

  /** Refuses unless a move could be stored now. Those who ask together share one trial. */
  async requireWorking(): Promise<void> {
    const now = performance.now();
    const silence = (): Refusal => storageRefusal(new StoreUnreachable("no answer"));
    if (this.#failure && now - this.#failure.at < SLOWEST_WRITE_MS) throw this.#failure.why;
    if (now - this.#committingSince > SLOWEST_WRITE_MS) throw silence();
    this.#trial ??= this.#store
      .tryWriting()
      .catch((error: unknown) => Promise.reject(storageRefusal(error)))
      .finally(() => (this.#trial = null));
    const answer = await Promise.race([this.#trial, sleep(SLOWEST_WRITE_MS, "none", { ref: false })]);
    if (answer === "none") throw silence();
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
      // A lone player never waits.
      const isBusy = group.length + this.#enlisted.length > 1;
      this.#nextAt = isBusy ? began + this.#pace.gapMs : 0;
    }
    if (this.#enlisted.length > 0) this.#schedule();
    else this.#running = false;
  }

  async #commit(writes: RoomWrite[]): Promise<Verdict> {
    const began = (this.#committingSince = performance.now());
    try {
      const fenced = new Set(await this.#store.commit(writes));
      this.#failure = null;
      const entries = writes.reduce(
        (sum, write) => sum + (fenced.has(write.code) ? 0 : write.entries.length),
        0,
      );
      this.emit("committed", { entries, fenced: fenced.size, ms: performance.now() - began });
      return (write) => (fenced.has(write.code) ? whyLeftOut(write) : null);
    } catch (error) {
      if (isDamage(error) && writes.length > 1) return await this.#commitEach(writes);
      logStoreFailure(error, this.#log, { rooms: writes.length }, "commit failed");
      this.emit("failed");
      this.#failure = { why: storageRefusal(error), at: performance.now() };
      return () => storageRefusal(error);
    } finally {
      this.#committingSince = Infinity;
    }
  }

  /** A damaged page may be in the way of only some of the rooms. */
  async #commitEach(writes: RoomWrite[]): Promise<Verdict> {
    const verdicts = new Map<RoomWrite, Refusal | null>();
    for (const write of writes) verdicts.set(write, (await this.#commit([write]))(write));
    return (write) => verdicts.get(write) ?? null;
  }

  #tell(gate: Writer, why: Refusal | null): void {
    try {
      if (why) gate.failed(why);
      else gate.committed();
    } catch (error) {
      // One room's fault must not hold up the others' output.
      gate.failed(asClosingRefusal(error, this.#log));
    }
  }
}
