// What the benchmarks borrow from the tests and the scripts, which have no types of their own.
import { type Browser, chromium } from "@playwright/test";

export interface Scratch {
  defer(undo: () => unknown): void;
  folder(): string;
  clear(): Promise<void>;
}

interface Host {
  url: string;
  start(): Promise<Host>;
}

const borrow = <Module>(path: string): Promise<Module> =>
  import(new URL(`../../${path}`, import.meta.url).href) as Promise<Module>;

/** Whatever the work makes is undone when it ends. */
export async function withScratch<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
  const scratch = new (await borrow<{ Scratch: new () => Scratch }>("server/testing/scratch.ts")).Scratch();
  try {
    return await work(scratch);
  } finally {
    await scratch.clear();
  }
}

/** The built `parea serve`, on loopback. */
export async function startHost(
  scratch: Scratch,
  options: { flags?: string[]; data?: string } = {},
): Promise<Host> {
  const { HostProcess, ROOT } = await borrow<{ ROOT: string; HostProcess: new (...args: unknown[]) => Host }>(
    "server/testing/host-process.ts",
  );
  return new HostProcess(scratch, {
    command: [process.execPath, `${ROOT}/dist/server/cli/main.js`, "serve"],
    ...options,
  }).start();
}

export interface Postgres extends Host {
  folder: string;
  start(): Promise<Postgres>;
  query(text: string): Promise<Record<string, unknown>[]>;
}

export const borrowPrograms = (): Promise<{
  findProgram(name: string): string | undefined;
  Postgres: new (scratch: Scratch) => Postgres;
  Redis: new (scratch: Scratch) => Host;
}> => borrow("server/testing/programs.ts");

/** The URL of a private PostgreSQL, or `null` where it is not installed. */
export async function startPostgres(scratch: Scratch): Promise<string | null> {
  const programs = await borrowPrograms();
  return programs.findProgram("initdb") === undefined
    ? null
    : (await new programs.Postgres(scratch).start()).url;
}

export async function startChromium(scratch: Scratch): Promise<Browser> {
  const scripts = await borrow<{ findChromium(): string | undefined }>("tools/scripts/find-chromium.js");
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu-compositing"];
  const browser = await chromium.launch({ executablePath: scripts.findChromium(), args });
  scratch.defer(() => browser.close());
  return browser;
}

/** The port of a way to the host that holds everything back, each way. */
export async function startSlowLink(
  scratch: Scratch,
  { url }: Host,
  link: { delayMs: number; jitterMs: number },
): Promise<number> {
  const { slowLink } = await borrow<{ slowLink: (...args: unknown[]) => Promise<{ port: number }> }>(
    "server/testing/slow-link.ts",
  );
  return (await slowLink(scratch, new URL(url).port, link)).port;
}
