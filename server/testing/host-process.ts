import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort } from "./ports.ts";

export const ROOT = join(import.meta.dirname, "../..");
/** The command line from its source. Only the pages need a build. */
export const PAREA = [process.execPath, join(ROOT, "server/cli/main.ts")];

/** A real `parea host` on loopback, which can be killed and started again on its port and its data. */
export class HostProcess {
  port;
  stdout = "";
  stderr = "";
  child;
  #options;

  constructor(
    scratch,
    { command = [...PAREA, "host"], flags = [], data = scratch.folder(), ...spawnOptions } = {},
  ) {
    this.data = data;
    this.#options = { command, flags, spawnOptions };
    scratch.defer(() => this.stop("SIGKILL"));
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  async start() {
    const { command, flags, spawnOptions } = this.#options;
    this.port ??= await freePort();
    const all = [
      ...command,
      "--bind",
      "127.0.0.1",
      "--port",
      String(this.port),
      "--data",
      this.data,
      ...flags,
    ];
    // In a group of its own, so that a signal reaches launchers and server alike, as Ctrl-C does.
    this.child = spawn(all[0], all.slice(1), {
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
      ...spawnOptions,
    });
    this.closed = once(this.child, "close");
    this.stdout = "";
    this.child.stderr.on("data", (text) => (this.stderr += text));
    await new Promise((resolve, reject) => {
      this.child.on("close", (code) => reject(new Error(`The host exited with ${code}: ${this.stderr}`)));
      this.child.stdout.on("data", (text) => {
        this.stdout += text;
        const port = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(this.stdout)?.[1];
        if (port) resolve((this.port = Number(port)));
      });
    });
    return this;
  }

  async stop(signal = "SIGTERM") {
    if (!this.child) return null;
    const { pid } = this.child;
    try {
      process.kill(-pid, signal);
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
    const [code] = await this.closed;
    // Only now, so that one which will not stop is still killed when the test ends.
    if (this.child?.pid === pid) this.child = undefined;
    return code;
  }
}
