import { Command } from "commander";
import { cleanText } from "../../shared/core/text.ts";
import { shippedTooling } from "../app/tooling.ts";
import { packageVersion } from "../base/package-files.ts";
import { addFileCommands } from "./commands/files.ts";
import { addProjectCommands } from "./commands/projects.ts";
import { addServerCommands } from "./commands/servers.ts";
import { addSimulateCommand } from "./commands/simulate.ts";

/** Parea's own commands. Each loads its own code, so that a small one does not wait for the server's. */
export async function makeProgram(): Promise<Command> {
  const program = new Command("parea")
    .description("A multiplayer game server for a LAN or the web.")
    .version(packageVersion())
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(`parea: ${cleanText(text).replace(/^error: /, "")}\n`),
    });

  addServerCommands(program);
  for (const tooling of await shippedTooling()) tooling.addCommands?.(program);
  addSimulateCommand(program);
  addFileCommands(program);
  addProjectCommands(program);
  return program;
}
