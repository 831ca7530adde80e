import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Api } from "../../client/net/api.ts";
import type { Limits } from "../../shared/core/limits.ts";
import type { Reading } from "./probe.ts";

/** Past this the host's process dies, and the drill with it. */
const HEAP_CAP_MB = 256;
/** All of a drill's players come from one address. */
export const ONE_ADDRESS = { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6, addressSharePercent: 100 };

const A_WARNING = '{"level":40,';

export function megabytes(bytes: number): string {
  return (bytes / 2 ** 20).toFixed(1);
}

interface HostOptions {
  limits?: Partial<Limits>;
  /** A command that runs the rest of its arguments. */
  launcher?: (data: string) => string[];
}

/** A real `parea host` on loopback, which can be killed and started again on its port and its data. */
export class Host implements AsyncDisposable {
  readonly data = mkdtempSync(join(tmpdir(), "parea-drill-"));
  /** All that it has written to stderr, warnings apart. */
  readonly errors: string[] = [];
  port = 0;
  readonly #options: HostOptions;
  #child: ChildProcess | undefined;
  #closed: Promise<unknown> | undefined;

  private constructor(options: HostOptions) {
    this.#options = options;
  }

  static async open(options: HostOptions = {}): Promise<Host> {
    const host = new Host(options);
    await host.start().catch(async (error: unknown) => {
      await host[Symbol.asyncDispose]();
      throw error;
    });
    return host;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}/`;
  }

  get api(): Api {
    return new Api(this.url);
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async start(): Promise<void> {
    const { limits = {}, launcher } = this.#options;
    const [program = "", ...rest] = [
      ...(launcher?.(this.data) ?? []),
      process.execPath,
      `--max-old-space-size=${HEAP_CAP_MB}`,
      "--expose-gc",
      "--disable-warning=ExperimentalWarning",
      `--import=${import.meta.resolve("./probe.ts")}`,
      join(import.meta.dirname, "../../server/cli/main.ts"),
      ...`host --bind 127.0.0.1 --port ${this.port} --log-level warn --data`.split(" "),
      this.data,
      ...Object.entries(limits).flatMap(([name, value]) => ["--limit", `${name}=${value}`]),
    ];
    // A host stops when its channel closes, so none outlives a drill that dies.
    const child = spawn(program, rest, {
      stdio: ["ignore", "pipe", "pipe", "ipc"],
      env: { ...process.env, NODE_COMPILE_CACHE: join(tmpdir(), "parea-drill-cache") },
    });
    this.#child = child;
    this.#closed = once(child, "close");
    if (child.stderr) createInterface(child.stderr).on("line", (line) => this.#note(line));
    this.port = await this.#whileAlive(
      new Promise<number>((resolve) =>
        child.stdout?.on("data", (text) => {
          const port = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(text))?.[1];
          if (port) resolve(Number(port));
        }),
      ),
    );
  }

  read(): Promise<Reading> {
    return this.#whileAlive(
      new Promise((resolve) => this.#child?.once("message", resolve).send("read", () => {})),
    );
  }

  async kill(): Promise<void> {
    this.#child?.kill("SIGKILL");
    await this.#closed;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }

  #whileAlive<T>(answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      void answer.then(resolve);
      void this.#closed?.then(() => reject(new Error(`The host has ended: ${this.errors.join("\n")}`)));
    });
  }

  #note(line: string): void {
    if (!line.startsWith(A_WARNING)) this.errors.push(line.slice(0, 1000));
  }
}
