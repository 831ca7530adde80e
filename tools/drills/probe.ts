// Loaded into a host with `--import`, so that a drill can ask the real program about itself.
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { queryObjects } from "node:v8";
import { isMainThread } from "node:worker_threads";
import { surplus } from "./surplus.ts";

export interface Reading {
  /** After a full collection, array buffers included. */
  heapBytes: number;
  residentBytes: number;
  peakResidentBytes: number;
  /** Every timer object that is still reachable, whether or not it keeps the process alive. */
  timers: number;
  /** The kind of each socket, port and request that keeps the process alive, and goes on doing so. */
  handles: string[];
  files: number;
  rooms: number;
  sockets: number;
}

/** The host looks at its content folder every 250 ms, so one look is never in flight at all the glances. */
const GLANCE_MS = 30;
const GLANCES = 4;

/** What is there at every glance. A request that is about to be answered is not, and one that is stuck is. */
async function lastingHandles(): Promise<string[]> {
  const glance = (): string[] => process.getActiveResourcesInfo().filter((kind) => kind !== "Timeout");
  let lasting = glance();
  for (let i = 1; i < GLANCES; i++) {
    await sleep(GLANCE_MS);
    lasting = surplus(lasting, surplus(lasting, glance()));
  }
  return lasting;
}

async function read(): Promise<Reading> {
  const handles = await lastingHandles();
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
    handles,
    files: readdirSync("/dev/fd").length,
    rooms: roomCount,
    sockets: ccu,
  };
}

if (isMainThread) process.on("message", () => void read().then((reading) => process.send?.(reading)));
