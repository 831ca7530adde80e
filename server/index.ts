// "parea/server": the server, for a program or a test that runs one itself.
import { Command } from "commander";
import { pino } from "pino";
import { openServer } from "./app/serve.ts";
import { addServerFlags, type ServerFlags } from "./cli/server-flags.ts";
import { findProject, requireProject } from "./app/project/project.ts";

export interface ServeOptions {
  /** The folder of the project whose games it adds. By default, the project that it is run in, if any. */
  project?: string;
  /** 2567 by default; 0 takes a free one. */
  port?: number;
  /** The folder for the database; `parea-data` by default. */
  data?: string;
  /** Any other flags of `parea serve`, such as `["--bind", "0.0.0.0"]`. */
  flags?: string[];
}

export interface Server {
  /** Its address on this machine, ending in a slash. */
  url: string;
  /** Stores what is under way, and stops. */
  close(): Promise<void>;
}

/** Does what `parea serve` does, but logs only warnings and leaves the signals to its caller. */
export async function serve({ project, port, data, flags = [] }: ServeOptions = {}): Promise<Server> {
  const named = Object.entries({ port, data }).filter(([, value]) => value !== undefined);
  const settings = addServerFlags(new Command("serve"), { bind: "127.0.0.1", logLevel: "warn" })
    .exitOverride()
    .configureOutput({ writeErr: () => {} })
    .parse([...named.map(([name, value]) => `--${name}=${value}`), ...flags], { from: "user" })
    .opts<ServerFlags>();
  const log = pino({ level: settings.logLevel, base: null }, process.stderr);
  const own = await (project === undefined ? findProject() : requireProject(project));
  const server = await openServer("serve", settings, own, log);
  await server.ready().catch(async (error: unknown) => {
    await server.close();
    throw error;
  });
  return { url: server.url, close: () => server.close() };
}
