import { extname } from "node:path";

/** A worker's file beside a module: `.ts` when run from source, `.js` when built. */
export function workerFile(name: string, beside: string): URL {
  return new URL(name + extname(beside), beside);
}

/** When the cores are all taken, the rooms' thread goes first. Only Linux has a niceness for each thread. */
export const BACKGROUND_NICENESS = process.platform === "linux" ? 10 : 0;
