import { extname } from "node:path";

/** A worker's file beside a module: `.ts` when run from source, `.js` when built. */
export function workerFile(name: string, beside: string): URL {
  return new URL(name + extname(beside), beside);
}
