import { execFile } from "node:child_process";
import { expect } from "vitest";
import { PAREA } from "./host-process.ts";

/** Runs the command line without blocking, so that a server or players in this process go on meanwhile. */
export function parea(args, env = {}) {
  return new Promise((resolve) => {
    execFile(PAREA[0], [PAREA[1], ...args], { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** An exit with this status, and one line on stderr that has these words. */
export function fails(status, words) {
  return { status, stderr: expect.stringMatching(new RegExp(`^parea: [^\\n]*${words}[^\\n]*\\n$`)) };
}
