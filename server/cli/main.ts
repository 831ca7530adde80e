import { CommanderError } from "commander";
import { Refusal } from "../../shared/core/refusal.ts";
import { cleanText } from "../../shared/core/text.ts";
import { projectTooling } from "../app/tooling.ts";
import { Failure } from "../base/failure.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { OutputClosed } from "../base/terminal/output.ts";
import { makeProgram } from "./program.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;

const program = await makeProgram();

// Whoever read the output has gone, as with `parea … | head`. A server goes on without them.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  // Parea's own commands do not wait for a project's code.
  if (!program.commands.some((command) => command.name() === process.argv[2]))
    for (const tooling of await projectTooling()) tooling.addCommands?.(program);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  } else if (error instanceof Failure || error instanceof Refusal || error instanceof BadUsage) {
    console.error(`parea: ${cleanText(error.message)}`);
    process.exitCode = error instanceof BadUsage ? BAD_USAGE : BAD_INPUT;
  } else if (!(error instanceof OutputClosed)) {
    throw error;
  }
}
// The channel to the launcher would keep the process alive.
if (process.connected) process.disconnect?.();
