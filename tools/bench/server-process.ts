// A server that is measured, in a process of its own.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Scratch } from "./borrowed.ts";

/** Where `taskset` works, each server has the first core to itself, all its threads too. */
export const canPin = availableParallelism() > 1 && spawnSync("taskset", ["-c", "0", "true"]).status === 0;

/** Keeps this process, and what it starts, off the server's core until the scratch is cleared. */
export function keepOffServersCore(scratch: Scratch): void {
  const last = availableParallelism() - 1;
  const pin = (cores: string): unknown =>
    canPin && spawnSync("taskset", ["-a", "-c", "-p", cores, String(process.pid)]);
  pin(`1-${last}`);
  scratch.defer(() => pin(`0-${last}`));
}

/** Beside the checkout and not in /tmp, which may be memory, where a commit would cost nothing. */
export function folderOnDisk(scratch: Scratch): string {
  const folder = mkdtempSync(join(import.meta.dirname, "../../node_modules/.bench-"));
  scratch.defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function spawnServer(scratch: Scratch, ...program: string[]): ChildProcess {
  const node = [process.execPath, "--expose-gc", ...program];
  const [command = "", ...args] = canPin ? ["taskset", "-c", "0", ...node] : node;
  const server = spawn(command, args, {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    env: { ...process.env, NODE_ENV: "production" },
  });
  const closed = once(server, "close");
  scratch.defer(() => server.kill("SIGKILL") && closed);
  return server;
}

/** The next message from its process. */
export async function answerOf<T>(server: ChildProcess): Promise<T> {
  const done = new AbortController();
  const died = once(server, "exit", done).then(() => Promise.reject(new Error("The server has exited.")));
  const [answer] = (await Promise.race([once(server, "message"), died]).finally(() => done.abort())) as [T];
  return answer;
}
