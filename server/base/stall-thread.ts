// The thread of `stall-alarm.ts`. It counts its own looks and reads no clock, so a process that sleeps has not stalled.
import { writeSync } from "node:fs";
import { Session } from "node:inspector";
import { workerData } from "node:worker_threads";
import type { StallWatch } from "./stall-alarm.ts";

/** A loop can fill a heap of 256 MB in a fifth of a second. */
const LOOK_EVERY_MS = 25;
/** For the interruption to end the process. */
const GRACE_MS = 2000;

const { running, mostMs, mostBytes, event } = workerData as StallWatch;
let seen = { call: 0, ms: 0, bytesBefore: 0, rangAtMs: Infinity };

/** Only the inspector can run code on a thread that never yields. */
function interrupt(): void {
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: `process.emit("${event}")` });
  session.disconnect();
}

/** V8 compiles a few loops, such as `for (;;) Array(1000).fill(0)`, into code that nothing can interrupt. */
function kill(): void {
  const msg = "rules ran without end, and could not be interrupted, so the process is killed";
  writeSync(2, `${JSON.stringify({ level: 60, time: Date.now(), msg })}\n`);
  process.kill(process.pid, "SIGKILL");
}

setInterval(() => {
  const call = Atomics.load(running, 0);
  if (call === 0) return;
  const bytes = process.memoryUsage.rss();
  if (call === seen.call) seen.ms += LOOK_EVERY_MS;
  else seen = { call, ms: 0, bytesBefore: bytes, rangAtMs: Infinity };

  if (seen.ms >= seen.rangAtMs + GRACE_MS) return kill();
  const hasStalled = seen.ms >= Atomics.load(mostMs, 0) || bytes - seen.bytesBefore >= mostBytes;
  if (!hasStalled || seen.rangAtMs < Infinity) return;
  seen.rangAtMs = seen.ms;
  interrupt();
}, LOOK_EVERY_MS);
