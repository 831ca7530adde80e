import { type Command, Option } from "commander";
import { print } from "../../base/terminal/output.ts";
import type { NewFlags } from "../project/new.ts";
import { addServerFlags, type ServerFlags } from "../server-flags.ts";

const TEMPLATES = ["turn-based", "realtime", "party", "react"];

export function addProjectCommands(program: Command): void {
  program
    .command("new")
    .description("start a game of your own, in a new folder")
    .argument("<name>", "the folder, which also names the game, such as dragon-dice")
    .addOption(
      new Option("--template <name>", "a kind of game in Parea's page, or one in an Express and React app")
        .choices(TEMPLATES)
        .default("turn-based"),
    )
    .addOption(new Option("--no-install", "write the files, and do not run npm install"))
    .action(async (name: string, flags: NewFlags) =>
      (await import("../project/new.ts")).newProject(name, flags),
    );

  addServerFlags(program.command("dev"), { bind: "127.0.0.1", logLevel: "warn" })
    .description("host this project's games with the workbench, and follow every edit")
    .action(async (flags: ServerFlags) => (await import("../project/dev.ts")).develop(flags));

  program
    .command("build")
    .description("build this project's page now, and not when a server first starts")
    .action(async () => {
      const project = await (await import("../../app/project/project.ts")).requireProject();
      const folder = await (await import("../../app/project/page.ts")).projectPage(project);
      await print(`The page is in ${folder}\n`);
    });
}
