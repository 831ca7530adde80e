import { type Command, InvalidArgumentError, Option } from "commander";
import { STRENGTHS } from "../../../shared/core/game.ts";
import { wholeNumber } from "../../base/terminal/number-flags.ts";
import type { SimulateFlags } from "../simulate.ts";

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`Give JSON, such as '{"mode": "classic"}'.`);
  }
}

export function addSimulateCommand(program: Command): void {
  program
    .command("simulate")
    .description("play bots against a game's rules, and print statistics")
    .argument("<game>", "its id: quest, mines, lanterns, or that of this project's own game")
    .option("--games <n>", "how many matches", wholeNumber(1, 10_000_000), 100)
    .option(
      "--players <n>",
      "how many bots; three for quest, four for lanterns, otherwise the fewest",
      wholeNumber(1, 32),
    )
    .addOption(
      new Option("--strength <name>", "how well they play")
        .choices([...STRENGTHS, "random"])
        .default("strong"),
    )
    .option("--config <json>", "the match's settings", json)
    .option("--pack <dir>", "a Quest pack")
    .option("--content <dir>", "a content tree with more arenas")
    .option("--seed <text>", "the same figures on every run")
    .option("--json", "print one JSON object")
    .action(async (game: string, flags: SimulateFlags) =>
      (await import("../simulate.ts")).simulate(game, flags),
    );
}
