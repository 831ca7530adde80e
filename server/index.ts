// "parea/server": the server, for a program or a test that runs one itself.
// It imports nothing until it is called, so that an older Node gets as far as being told what to do.
import type { PareaOptions } from "./app/options.ts";
import type { Parea } from "./app/parea.ts";

export type { PareaOptions } from "./app/options.ts";
export type { Parea } from "./app/parea.ts";
export type { MatchEnd } from "./features/endings/queries.ts";
export type { User } from "./http/sign-in.ts";
export type { HostedGame } from "./games/hosted-game.ts";

/** What `serve` takes. */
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

/** A listening server, as `serve` gives it. */
export interface Server {
  /** Its address on this machine, ending in a slash. */
  url: string;
  /** Stores what is under way, and stops. */
  close(): Promise<void>;
}

function requireNode24(): void {
  if (Number.parseInt(process.versions.node) >= 24) return;
  throw new Error(
    `Parea's server needs Node 24, and this is Node ${process.versions.node}. Run your program from an npm script, which uses the Node 24 that comes with Parea, or install Node 24 or newer.`,
  );
}

/** A server for these games, to mount in an app or to listen by itself. A process runs one at a time. */
export async function createParea(options: PareaOptions): Promise<Parea> {
  requireNode24();
  return (await import("./app/create-parea.ts")).createParea(options);
}

/** Does what `parea serve` does, but logs only warnings and leaves the signals to its caller. */
export async function serve({ project, port, data, flags = [] }: ServeOptions = {}): Promise<Server> {
  requireNode24();
  const { readServeFlags, serveWith } = await import("./cli/server-options.ts");
  const { findProject, requireProject } = await import("./app/project/project.ts");
  const read = readServeFlags(flags, { port, data });
  const found = await (project === undefined ? findProject() : requireProject(project));
  const { parea, url } = await serveWith("serve", read, found, { onNews: (news) => news });
  return { url, close: () => parea.close() };
}

/** A file of cards for a game's `decks`: one on each line, or in a `.json` file a list of anything. */
export async function readDeck(file: string | URL): Promise<unknown[]> {
  return (await import("./games/read-deck.ts")).readDeck(file);
}
