import { type Command, Option } from "commander";
import type { OperatorFlags } from "../operator.ts";
import { addServerFlags, addWithTwins, secretParser, type ServerFlags, webUrl } from "../server-flags.ts";

const OPERATOR_COMMANDS = [
  ["close-room", "<code>", "its invite code or link", "send a room's players off, and delete it"],
  [
    "remove-name",
    "<name>",
    "spelt exactly as it is shown",
    "take a name out of rooms, replays and leaderboards",
  ],
  ["remove-score", "<match>", "its id, or its replay's link", "take a match off the leaderboards"],
  ["delete-account", "<name>", "the account's name", "delete an account and its scores"],
  ["reset-password", "<name>", "the account's name", "make a one-time link that sets an account's password"],
] as const;

export function addServerCommands(program: Command): void {
  addServerFlags(program.command("host"), { bind: "0.0.0.0", logLevel: "warn" })
    .description("host games for friends on this network")
    .action(async (flags: ServerFlags) => (await import("../run-server.ts")).runServer("host", flags));

  addServerFlags(program.command("serve"), { bind: "127.0.0.1", logLevel: "info" })
    .description("run a standing server, usually behind a proxy")
    .action(async (flags: ServerFlags) => (await import("../run-server.ts")).runServer("serve", flags));

  addDataCommands(program);
  addOperatorCommands(program);
}

function addDataCommands(program: Command): void {
  const data = (): Option => new Option("--data <dir>", "the SQLite database's folder").default("parea-data");

  addWithTwins(program.command("backup"), [data()])
    .description("copy a SQLite database, also while its server runs")
    .argument("<file>", "the new file to write")
    .action(async (path: string, flags: { data: string }, command: Command) =>
      (await import("../data-commands.ts")).backup(path, {
        ...flags,
        isDataNamed: command.getOptionValueSource("data") === "cli",
      }),
    );

  addWithTwins(program.command("check"), [data()])
    .description("check a SQLite database for damage, and save what is whole")
    .option("--save <file>", "a new file for all that can still be read")
    .action(async (flags: { data: string; save?: string }, command: Command) =>
      (await import("../data-commands.ts")).check({
        ...flags,
        isDataNamed: command.getOptionValueSource("data") === "cli",
      }),
    );

  const database = new Option("--database <url>", "a PostgreSQL database with no data yet").argParser(
    secretParser("database"),
  );
  addWithTwins(program.command("to-postgres"), [data(), database.makeOptionMandatory()])
    .description("copy a stopped server's SQLite data into PostgreSQL")
    .action(async (flags: { data: string; database: string }) =>
      (await import("../data-commands.ts")).toPostgres(flags),
    );
}

function addOperatorCommands(program: Command): void {
  const here = "http://127.0.0.1:2567/";
  for (const [name, argument, about, description] of OPERATOR_COMMANDS) {
    addWithTwins(program.command(name), [
      new Option("--server <url>", "the running server").argParser(webUrl).default(new URL(here), here),
      new Option("--admin-token <token>", "the token that it was started with")
        .argParser(secretParser("adminToken"))
        .makeOptionMandatory(),
    ])
      .description(description)
      .argument(argument, about)
      .action(async (target: string, flags: OperatorFlags) =>
        (await import("../operator.ts")).askServer(name, target, flags),
      );
  }
}
