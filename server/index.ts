// "parea/server": the server, for a program or a test that runs one itself.
// It imports nothing until it is called, so that an older Node gets as far as being told what to do.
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
  if (Number.parseInt(process.versions.node) < 24) {
    throw new Error(
      `Parea's server needs Node 24, and this is Node ${process.versions.node}. Run your program from an npm script, which uses the Node 24 that comes with Parea, or install Node 24 or newer.`,
    );
  }
  const { readServeFlags } = await import("./cli/server-options.ts");
  const { findProject, requireProject } = await import("./app/project/project.ts");
  const { serveStandard } = await import("./app/serve.ts");
  const options = readServeFlags(flags, { port, data });
  const server = await serveStandard(
    options,
    await (project === undefined ? findProject() : requireProject(project)),
  );
  await server.ready();
  return { url: server.url, close: () => server.close() };
}
