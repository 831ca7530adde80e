// "parea/server": the server, for a program or a test that runs one itself.
import { findProject, requireProject } from "./app/project/project.ts";
import { serveStandard } from "./app/serve.ts";
import { readServeFlags } from "./cli/server-options.ts";

export type { HostedGame } from "./games/hosted-game.ts";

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

/** Does what `parea serve` does, but logs only warnings and leaves the signals to its caller. A process runs one at a time. */
export async function serve({ project, port, data, flags = [] }: ServeOptions = {}): Promise<Server> {
  const options = readServeFlags(flags, { port, data });
  const server = await serveStandard(
    options,
    await (project === undefined ? findProject() : requireProject(project)),
  );
  await server.ready();
  return { url: server.url, close: () => server.close() };
}
