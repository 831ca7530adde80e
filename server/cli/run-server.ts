import { resolve } from "node:path";
import { pino } from "pino";
import { findProject } from "../app/project/project.ts";
import { withoutPassword } from "../base/failure.ts";
import { tuneCollector } from "../base/heap.ts";
import { packageVersion } from "../base/package-files.ts";
import { hostBanner } from "./banner.ts";
import type { ServerFlags } from "./server-flags.ts";
import { serveWith } from "./server-options.ts";

const LAST_WORDS_MS = 500;

/** `parea host` and `parea serve`: the same server, for a player or for an operator. */
export async function runServer(topology: "host" | "serve", flags: ServerFlags): Promise<void> {
  const log = pino({ level: flags.logLevel, base: null }, process.stderr);
  const stop = stopSignal();
  const project = await findProject();
  let news: string[] | null = null;
  let url = "";
  const server = await serveWith(topology, flags, project, {
    log,
    onEndlessRules: process.execve && (() => startAfresh(url)),
    onNews: async (ready) => (news = await Promise.race([ready, stop.then(() => null)])),
  });
  url = server.url;
  tuneCollector();
  if (news) {
    const title = project?.title ?? "Parea";
    log.info({ url, version: packageVersion() }, "listening");
    console.log(
      topology === "host"
        ? hostBanner(title, url, server.parea.addresses(), placeOfData(flags))
        : `${title} is serving ${url}`,
    );
    for (const line of news as string[]) console.log(line);
  }

  log.info({ signal: await stop }, "stopping");
  await server.parea.close();
  log.info("stopped");
  // A service that has gone silent can leave a connection open, which would hold the process.
  setTimeout(() => process.exit(), LAST_WORDS_MS).unref();
  if (topology === "host") console.log("Stopped. Every move is saved.");
}

/** The listeners stay: through a launcher Ctrl-C arrives twice, and the second must not cut the shutdown short. */
export function stopSignal(): Promise<string> {
  return new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"])
      process.on(signal, () => stop(signal));
  });
}

export function placeOfData({ database, data }: ServerFlags): string {
  return database ? withoutPassword(database) : resolve(data);
}

/** Becomes a new server with the same process id, flags and port. Windows cannot do this. */
export function startAfresh(url: string): void {
  const { execPath, execArgv, argv, env } = process;
  const port = url === "" ? [] : ["--port", new URL(url).port || "80"];
  process.execve?.(execPath, [execPath, ...execArgv, ...argv.slice(1), ...port], env);
}
