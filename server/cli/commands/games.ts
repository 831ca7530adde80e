import { type Command, InvalidArgumentError, Option } from "commander";
import { STRENGTHS } from "../../../shared/core/game.ts";
import type { ConsoleFlags } from "../../games/mines/console-game.ts";
import type { GenerateFlags } from "../../games/mines/generate.ts";
import { wholeNumber } from "../../base/terminal/number-flags.ts";
import type { QuestFlags } from "../../games/quest/console-game.ts";
import type { SimulateFlags } from "../simulate.ts";

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"mode": "classic"}'.`);
  }
}

export function addGameCommands(program: Command): void {
  program
    .command("mines")
    .description("play Minesweeper in the console")
    .option("--seed <text>", "play the same boards on every run")
    .option("--board <file>", "play this board, in any format that inspect reads")
    .action(async (flags: ConsoleFlags) =>
      (await import("../../games/mines/console-game.ts")).playMines(flags),
    );

  program
    .command("quest")
    .description("play Quest in the console")
    .addOption(new Option("--mode <mode>", "which rules").choices(["classic", "campaign"]).default("classic"))
    .option("--seed <text>", "the same maps and dice for the same moves")
    .option("--pack <dir>", "goods, map and numbers from this folder")
    .addOption(
      new Option("--data <dir>", "folder for the saved quest").env("PAREA_DATA").default("parea-data"),
    )
    .action(async (flags: QuestFlags) =>
      (await import("../../games/quest/console-game.ts")).playQuest(flags),
    );

  program
    .command("simulate")
    .description("play bots against a game's rules, and print statistics")
    .argument("<game>", "quest, mines, or the id of this project's own game")
    .option("--games <n>", "how many matches", wholeNumber(1, 10_000_000), 100)
    .option("--players <n>", "how many bots; three for quest, otherwise the fewest", wholeNumber(1, 32))
    .addOption(
      new Option("--strength <name>", "how well they play")
        .choices([...STRENGTHS, "random"])
        .default("strong"),
    )
    .option("--config <json>", "the match's settings", json)
    .option("--pack <dir>", "a Quest pack")
    .option("--seed <text>", "the same figures on every run")
    .option("--json", "print one JSON object")
    .action(async (game: string, flags: SimulateFlags) =>
      (await import("../simulate.ts")).simulate(game, flags),
    );

  program
    .command("generate")
    .description("print Minesweeper boards, one Tatham ID a line")
    .argument("<WxH/N>", "width, height and mines, such as 30x16/99")
    .option("--no-guess", "only boards that logic alone can clear from the start cell")
    .option("--count <n>", "how many boards", wholeNumber(1, 1_000_000_000), 1)
    .option("--seed <text>", "print the same boards on every run")
    .action(async (shape: string, flags: GenerateFlags) =>
      (await import("../../games/mines/generate.ts")).generate(shape, flags),
    );
}
