import { resolve } from "node:path";
import { withoutPassword } from "../base/failure.ts";
import { tuneCollector } from "../base/heap.ts";
import { findProject } from "../app/project/project.ts";
import { hostBanner } from "./banner.ts";
import { serveStandard } from "../app/serve.ts";
import type { ServerFlags } from "./server-flags.ts";
import { optionsFrom } from "./server-options.ts";

const LAST_WORDS_MS = 500;

/** `parea host` and `parea serve`: the same server, for a player or for an operator. */
export async function runServer(topology: "host" | "serve", flags: ServerFlags): Promise<void> {
  const options = optionsFrom(topology, flags);
  const { log } = options;
  const data = resolve(flags.data);

  // The listeners stay: through a launcher Ctrl-C arrives twice, and the second must not cut the shutdown short.
  const stop = Promise.withResolvers<string>();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"])
    process.on(signal, () => stop.resolve(signal));

  const onEndlessRules = process.execve && ((): void => startAfresh(server.url));
  const server = await serveStandard({ ...options, onEndlessRules }, await findProject());
  tuneCollector();
  const news = await Promise.race([server.ready(), stop.promise.then(() => null)]);
  if (news) {
    log.info({ url: server.url }, "listening");
    console.log(
      topology === "host"
        ? hostBanner(server.url, server.addresses(), flags.database ? withoutPassword(flags.database) : data)
        : `Parea is serving ${server.url}`,
    );

    for (const line of news) console.log(line);
  }

  log.info({ signal: await stop.promise }, "stopping");
  await server.close();
  log.info("stopped");
  // Colyseus keeps a timer for each reservation that was never used, which would hold the process for 15 seconds.
  setTimeout(() => process.exit(), LAST_WORDS_MS).unref();
  if (topology === "host") console.log("Stopped. Every move is saved.");
}

/** Becomes a new server with the same process id, flags and port. Windows cannot do this. */
function startAfresh(url: string): void {
  const { execPath, execArgv, argv, env } = process;
  process.execve?.(
    execPath,
    [execPath, ...execArgv, ...argv.slice(1), "--port", new URL(url).port || "80"],
    env,
  );
}
