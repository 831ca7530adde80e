import type { Tooling } from "../../base/terminal/tooling.ts";
import type { FindFlags } from "./find.ts";
import { wholeNumber } from "../../base/terminal/number-flags.ts";

export const lanTooling: Tooling = {
  addCommands(program) {
    program
      .command("find")
      .description("list the hosts on this network")
      .option("--wait <seconds>", "how long to listen for answers", wholeNumber(1, 60), 2)
      .option("--json", "print [{name, url}]")
      .action(async (flags: FindFlags) => (await import("./find.ts")).findHosts(flags));
  },
};
