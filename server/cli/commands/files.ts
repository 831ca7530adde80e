import type { Command } from "commander";
import type { ConvertFlags } from "../../base/terminal/inspector.ts";
import { wholeNumber } from "../../base/terminal/number-flags.ts";

export function addFileCommands(program: Command): void {
  program
    .command("inspect")
    .description("say what a file or folder is, and what is wrong with it")
    .argument(
      "<path>",
      "a board, a replay, a Quest pack, a Tiled map, a sprite sheet's JSON, an OBJ model, a content tree or a part of one",
    )
    .option("--json", "print {kind, counts, warnings, errors}")
    .action(async (path: string, flags: { json?: boolean }) =>
      (await import("../inspect.ts")).inspect(path, flags),
    );

  program
    .command("convert")
    .description(
      "write a Minesweeper board in another format, a Tiled map as a scene, or a sheet or a model as a sprite",
    )
    .argument(
      "<in>",
      "a text grid, Tatham ID, MBF, .mine, RAWVF, AVF, RMV or EVF board; a TMX or JSON map; Aseprite's or TexturePacker's JSON; an OBJ model",
    )
    .argument("<out>", "a board's .txt, .id or .mbf; a content tree, or its Scenes/NAME; a sprite's folder")
    .option("--size <pixels>", "the side of a model's frames (default: 48)", wholeNumber(8, 512))
    .option("--force", "replace files that somebody else made or changed")
    .action(async (from: string, to: string, flags: ConvertFlags) =>
      (await import("../convert.ts")).convert(from, to, flags),
    );

  program
    .command("verify")
    .description("run a replay through the rules again, and check its secret and every event")
    .argument("<file>", "the replay of a finished match")
    .action(async (path: string) => (await import("../replay-files.ts")).verify(path));
}
