import type { Command } from "commander";
import type { Inspector } from "./inspector.ts";

/** What a game or a feature adds to the command line. Every command loads this, so it imports the rest on demand. */
export interface Tooling {
  addCommands?(program: Command): void;
  /** The files that `parea inspect` and `parea convert` read for it. */
  inspectors?(): Promise<Inspector[]>;
}
