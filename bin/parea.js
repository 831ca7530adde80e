#!/usr/bin/env node
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";
import { isNewEnough, node24 } from "./node24.js";

// Only a checkout has this script. It installs and builds what is missing or stale.
const ready = new URL("../tools/scripts/ready.js", import.meta.url);
if (existsSync(ready)) await import(ready.href);

const main = new URL("../dist/server/cli/main.js", import.meta.url);

if (isNewEnough) {
  await import(main.href);
} else {
  // The IPC channel closes when this process is killed, and so tells the server to stop too.
  const child = spawn(node24(), [fileURLToPath(main), ...process.argv.slice(2)], {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // On Windows `kill` cannot be caught, and the console sends Ctrl-C to both anyway.
    process.on(signal, () => process.platform === "win32" || child.kill(signal));
  }
  child.on("error", (error) => {
    console.error(`parea: cannot start Node 24: ${error.message}`);
    process.exit(1);
  });
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}
