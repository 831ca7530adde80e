import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";

/** V8's flags hold for the whole process, so the program calls this, and not `createParea`. */
export function tuneCollector(): void {
  // V8 collects a small heap in full each time it has grown by 8 MB, buffers included. One client who asks
  // for large replies would so stop every room several times a second. This lets the heap treble in between.
  if (!process.execArgv.some((flag) => /^--heap.growing.percent/.test(flag)))
    setFlagsFromString("--heap-growing-percent=200");
  // On one core the collector's helper threads only take turns with the thread that waits for them.
  if (availableParallelism() === 1) setFlagsFromString("--no-parallel-scavenge");
}
