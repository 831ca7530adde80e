import type { Command } from "commander";

export function addFileCommands(program: Command): void {
  program
    .command("inspect")
    .description("say what a file or folder is, and what is wrong with it")
    .argument("<path>", "a board, a replay or a Quest pack")
    .option("--json", "print {kind, counts, warnings, errors}")
    .action(async (path: string, flags: { json?: boolean }) =>
      (await import("../inspect.ts")).inspect(path, flags),
    );

  program
    .command("convert")
    .description("write a Minesweeper board in another format")
    .argument("<in>", "a text grid, Tatham ID, MBF, .mine, RAWVF, AVF, RMV or EVF file")
    .argument("<out>", "the file to write: .txt, .id or .mbf")
    .action(async (from: string, to: string) =>
      (await import("../mines/board-files.ts")).convertBoard(from, to),
    );

  program
    .command("verify")
    .description("run a replay through the rules again, and check its secret and every event")
    .argument("<file>", "the replay of a finished match")
    .action(async (path: string) => (await import("../replay-files.ts")).verify(path));
}
