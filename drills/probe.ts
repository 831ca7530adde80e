// Loaded into a host with `--import`, so that a drill can ask the real program about itself.
import { readdirSync } from "node:fs";
import { queryObjects } from "node:v8";
import { isMainThread } from "node:worker_threads";

export interface Reading {
  /** After a full collection, array buffers included. */
  heapBytes: number;
  residentBytes: number;
  peakResidentBytes: number;
  /** Every timer object that is still reachable, whether or not it keeps the process alive. */
  timers: number;
  /** Sockets, ports and requests that keep the process alive. */
  handles: number;
  files: number;
  rooms: number;
  sockets: number;
}

async function read(): Promise<Reading> {
  const { roomCount, ccu } = (await import("@colyseus/core")).matchMaker.stats.local;
  const sample = setTimeout(() => {});
  clearTimeout(sample);
  const { rss } = process.memoryUsage();
  // Twice, since array buffers are freed a collection after their owners.
  for (let i = 0; i < 2; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    heapBytes: heapUsed + arrayBuffers,
    residentBytes: rss,
    peakResidentBytes: process.resourceUsage().maxRSS * 1024,
    timers: queryObjects(sample.constructor, { format: "count" }) - 1,
    handles: process.getActiveResourcesInfo().filter((kind) => kind !== "Timeout").length,
    files: readdirSync("/dev/fd").length,
    rooms: roomCount,
    sockets: ccu,
  };
}

if (isMainThread) process.on("message", () => void read().then((reading) => process.send?.(reading)));
