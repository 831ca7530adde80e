import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { STRENGTHS } from "../../shared/core/game.ts";
import { Refusal } from "../../shared/core/refusal.ts";
import { cleanText } from "../../shared/core/text.ts";
import { Failure } from "../failure.ts";
import { packageVersion } from "../package-files.ts";
import { BadUsage } from "./bad-usage.ts";
import type { ConsoleFlags } from "./mines/console-game.ts";
import type { GenerateFlags } from "./mines/generate.ts";
import { wholeNumber } from "./number-flags.ts";
import { OutputClosed } from "./output.ts";
import type { QuestFlags } from "./quest/console-game.ts";
import { addServerFlags, type ServerFlags } from "./server-flags.ts";
import type { SimulateFlags } from "./simulate.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"mode": "classic"}'.`);
  }
}

// Each command loads its own code, so that a small one does not wait for the server's.
const program = new Command("parea")
  .description("A multiplayer game server for a LAN or the web.")
  .version(packageVersion())
  .exitOverride()
  .configureOutput({
    outputError: (text, write) => write(`parea: ${cleanText(text).replace(/^error: /, "")}\n`),
  });

addServerFlags(program.command("host"), { bind: "0.0.0.0", logLevel: "warn" })
  .description("host games for friends on this network")
  .action(async (flags: ServerFlags) => (await import("./run-server.ts")).runServer("host", flags));

addServerFlags(program.command("serve"), { bind: "127.0.0.1", logLevel: "info" })
  .description("run a standing server, usually behind a proxy")
  .action(async (flags: ServerFlags) => (await import("./run-server.ts")).runServer("serve", flags));

program
  .command("mines")
  .description("play Minesweeper in the console")
  .option("--seed <text>", "play the same boards on every run")
  .option("--board <file>", "play this board, in any format that inspect reads")
  .action(async (flags: ConsoleFlags) => (await import("./mines/console-game.ts")).playMines(flags));

program
  .command("quest")
  .description("play Quest in the console")
  .addOption(new Option("--mode <mode>", "which rules").choices(["classic", "campaign"]).default("classic"))
  .option("--seed <text>", "the same maps and dice for the same moves")
  .option("--pack <dir>", "goods, map and numbers from this folder")
  .addOption(new Option("--data <dir>", "folder for the saved quest").env("PAREA_DATA").default("parea-data"))
  .action(async (flags: QuestFlags) => (await import("./quest/console-game.ts")).playQuest(flags));

program
  .command("simulate")
  .description("play bots against a game's rules, and print statistics")
  .argument("<game>", "quest or mines")
  .option("--games <n>", "how many matches", wholeNumber(1, 10_000_000), 100)
  .option("--players <n>", "how many bots; three for quest, otherwise the fewest", wholeNumber(1, 32))
  .addOption(
    new Option("--strength <name>", "how well they play").choices([...STRENGTHS, "random"]).default("strong"),
  )
  .option("--config <json>", "the match's settings", json)
  .option("--pack <dir>", "a Quest pack")
  .option("--seed <text>", "the same figures on every run")
  .option("--json", "print one JSON object")
  .action(async (game: string, flags: SimulateFlags) =>
    (await import("./simulate.ts")).simulate(game, flags),
  );

program
  .command("generate")
  .description("print Minesweeper boards, one Tatham ID a line")
  .argument("<WxH/N>", "width, height and mines, such as 30x16/99")
  .option("--no-guess", "only boards that logic alone can clear from the start cell")
  .option("--count <n>", "how many boards", wholeNumber(1, 1_000_000_000), 1)
  .option("--seed <text>", "print the same boards on every run")
  .action(async (shape: string, flags: GenerateFlags) =>
    (await import("./mines/generate.ts")).generate(shape, flags),
  );

program
  .command("inspect")
  .description("say what a file or folder is, and what is wrong with it")
  .argument("<path>", "a board, a replay or a Quest pack")
  .option("--json", "print {kind, counts, warnings, errors}")
  .action(async (path: string, flags: { json?: boolean }) =>
    (await import("./inspect.ts")).inspect(path, flags),
  );

program
  .command("convert")
  .description("write a Minesweeper board in another format")
  .argument("<in>", "a text grid, Tatham ID, MBF, .mine, RAWVF, AVF, RMV or EVF file")
  .argument("<out>", "the file to write: .txt, .id or .mbf")
  .action(async (from: string, to: string) =>
    (await import("./mines/board-files.ts")).convertBoard(from, to),
  );

program
  .command("verify")
  .description("run a replay through the rules again, and check its secret and every event")
  .argument("<file>", "the replay of a finished match")
  .action(async (path: string) => (await import("./replay-files.ts")).verify(path));

// Whoever read the output has gone, as with `parea … | head`. A server goes on without them.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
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
