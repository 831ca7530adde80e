// Notices a call that does not return. The call pays for two writes to memory, and a thread does the looking.
import { url as inspectorUrl } from "node:inspector";
import { getHeapStatistics } from "node:v8";
import { isMainThread, Worker } from "node:worker_threads";
import type { Cancel } from "./clock.ts";
import { workerFile } from "./threads.ts";

export interface StallWatch {
  /** The number of the call that is running, or 0. */
  running: Int32Array;
  mostMs: Int32Array;
  /** A call that makes the process grow this much would soon end it without a word. */
  mostBytes: number;
  /** What the thread has `process` emit. */
  event: string;
}

const cell = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));
const watch: StallWatch = {
  running: cell(),
  mostMs: cell(),
  mostBytes: getHeapStatistics().heap_size_limit / 8,
  event: "parea:stalled",
};
let calls = 0;
let hasThread = false;

export function watched<T>(call: () => T): T {
  watch.running[0] = calls = (calls % 1e9) + 1;
  try {
    return call();
  } finally {
    watch.running[0] = 0;
  }
}

/**
 * `ring` interrupts the call that has stalled, and runs on top of it. JavaScript has no safe way to unwind
 * that call, so `ring` must end or replace the process. Under a debugger, where calls pause, it never rings.
 */
export function onStall(mostMs: number, ring: () => void): Cancel {
  if (!isMainThread || inspectorUrl()) return () => {};
  Atomics.store(watch.mostMs, 0, Math.min(mostMs, 1e9));
  if (!hasThread) new Worker(workerFile("stall-thread", import.meta.url), { workerData: watch }).unref();
  hasThread = true;
  process.on(watch.event, ring);
  return () => process.off(watch.event, ring);
}
