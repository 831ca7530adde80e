// `parea dev`: a host that starts again after each edit. Matches survive that, and pages reload themselves.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { watch } from "chokidar";
import { Failure } from "../../base/failure.ts";
import { NO_PROJECT } from "../../app/project/project.ts";
import { projectRoot } from "../../base/project-root.ts";
import { SOURCE_FOLDER } from "../../app/project/revision.ts";
import { workerFile } from "../../base/threads.ts";
import type { ServerFlags } from "../server-flags.ts";

/** An editor's save is often several changes. */
const PATIENCE_MS = 5000;
const SETTLE_MS = 80;

export async function develop(flags: ServerFlags, given: string[]): Promise<void> {
  const root = projectRoot();
  if (root === null) throw new Failure(NO_PROJECT);
  const host = new DraftHost(given, flags.port);
  let restarts = Promise.resolve();
  let settling: NodeJS.Timeout | undefined;
  const watcher = watch([join(root, SOURCE_FOLDER), join(root, "package.json")], {
    ignoreInitial: true,
    ignored: /\.test\.ts$/,
  }).on("all", () => {
    clearTimeout(settling);
    settling = setTimeout(() => (restarts = restarts.then(() => host.restart())), SETTLE_MS);
  });
  await once(watcher, "ready");
  await host.restart();

  await new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(signal, stop);
  });
  await watcher.close();
  clearTimeout(settling);
  await restarts;
  await host.stop();
}

class DraftHost {
  readonly #given: string[];
  /** Once the first host has taken a free port, the later ones take the same. */
  #port: number;
  #hasServed = false;
  #child: ChildProcess | undefined;

  constructor(given: string[], port: number) {
    this.#given = given;
    this.#port = port;
  }

  async restart(): Promise<void> {
    await this.stop();
    const bind = process.env.PAREA_BIND ?? "127.0.0.1";
    const args = ["host", "--bind", bind, ...this.#given, "--port", String(this.#port), "--draft"];
    const child = fork(workerFile("../main", import.meta.url), args, { stdio: ["ignore", "pipe", 2, "ipc"] });
    this.#child = child;
    const isFirst = !this.#hasServed;
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      const port = /On this machine: +\S+:(\d+)\//.exec(text)?.[1];
      if (port) [this.#port, this.#hasServed] = [Number(port), true];
      if (this.#child !== child) return;
      if (isFirst) process.stdout.write(text);
      else if (port) console.log("Reloaded.");
    });
    child.on("exit", (status) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      if (status) console.error("Waiting for an edit…");
    });
  }

  async stop(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.#child = undefined;
    const exited = once(child, "exit");
    child.kill();
    // A host whose rules run without end hears no signal.
    const insisting = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MS);
    await exited;
    clearTimeout(insisting);
  }
}
