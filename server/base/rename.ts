import { renameSync } from "node:fs";

const WAITS_MS = [10, 20, 40, 80, 160, 320];
const HELD_OPEN = ["EPERM", "EACCES", "EBUSY"];

/** Windows refuses to replace a file while a virus scanner or an indexer has it open, which is for a moment. */
export function renameOver(from: string, to: string, rename = renameSync): void {
  for (const ms of process.platform === "win32" ? WAITS_MS : []) {
    try {
      return rename(from, to);
    } catch (error) {
      if (!HELD_OPEN.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  rename(from, to);
}
