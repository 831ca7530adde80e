import { wholeNumber } from "../../base/terminal/number-flags.ts";
import type { HostedGame } from "../hosted-game.ts";
import type { ConsoleFlags } from "./console-game.ts";
import type { GenerateFlags } from "./generate.ts";

export default {
  rules: async () => (await import("../../../shared/games/mines/game.ts")).mines,
  inspectors: async () => [(await import("./board-files.ts")).boardInspector],

  addCommands(program) {
    program
      .command("mines")
      .description("play Minesweeper in the console")
      .option("--seed <text>", "play the same boards on every run")
      .option("--board <file>", "play this board, in any format that inspect reads")
      .action(async (flags: ConsoleFlags) => (await import("./console-game.ts")).playMines(flags));

    program
      .command("generate")
      .description("print Minesweeper boards, one Tatham ID a line")
      .argument("<WxH/N>", "width, height and mines, such as 30x16/99")
      .option("--no-guess", "only boards that logic alone can clear from the start cell")
      .option("--count <n>", "how many boards", wholeNumber(1, 1_000_000_000), 1)
      .option("--seed <text>", "print the same boards on every run")
      .action(async (shape: string, flags: GenerateFlags) =>
        (await import("./generate.ts")).generate(shape, flags),
      );
  },
} satisfies HostedGame;
