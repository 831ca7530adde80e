import type { Command } from "commander";
import { addServerFlags, type ServerFlags } from "../server-flags.ts";

export function addServerCommands(program: Command): void {
  addServerFlags(program.command("host"), { bind: "0.0.0.0", logLevel: "warn" })
    .description("host games for friends on this network")
    .action(async (flags: ServerFlags) => (await import("../run-server.ts")).runServer("host", flags));

  addServerFlags(program.command("serve"), { bind: "127.0.0.1", logLevel: "info" })
    .description("run a standing server, usually behind a proxy")
    .action(async (flags: ServerFlags) => (await import("../run-server.ts")).runServer("serve", flags));
}
