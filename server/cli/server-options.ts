import { Command } from "commander";
import { type Logger, pino } from "pino";
import type { StandardOptions } from "../app/serve.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { showProgress } from "../base/terminal/output.ts";
import { addServerFlags, portNumber, type ServerFlags } from "./server-flags.ts";

/** What the flags of `parea host` or `parea serve` ask for. The two differ only in their defaults. */
export function optionsFrom(
  command: "host" | "serve",
  flags: ServerFlags,
): StandardOptions & { log: Logger } {
  const { database, redis, peerUrl, processName, publicUrl, studio } = flags;
  if (!redis && (peerUrl || processName)) throw new BadUsage("--peer-url and --process-name need --redis.");
  if (redis && !database)
    throw new BadUsage("--redis needs --database, since a cluster's processes share PostgreSQL.");
  if (processName && !publicUrl) throw new BadUsage("--process-name needs --public-url.");
  if (studio && redis)
    throw new BadUsage("--studio cannot go with --redis, since a workspace is one process's folder.");
  return {
    // Most options have their flags' names.
    ...flags,
    cluster: redis ? { redis, peerUrl, name: processName } : undefined,
    packs: flags.pack,
    allowHosts: flags.allowHost,
    allowOrigins: flags.allowOrigin,
    trustedProxies: flags.trustProxy,
    limits: Object.fromEntries(flags.limit ?? []),
    log: pino({ level: flags.logLevel, base: null }, process.stderr),
    isDraft: flags.draft,
    studio: studio ?? (command === "host" && !redis && "if-possible"),
    transfer: { link: flags.adopt, showProgress },
    lan: {
      name: flags.name,
      directory: flags.directory,
      announces: command === "host" && flags.announce,
      takesListings: command === "serve" && flags.listings,
    },
  };
}

/** For a program that gives `parea serve`'s flags as text. They come before `port` and `data`, and those before the environment. */
export function readServeFlags(
  flags: string[],
  { port, data }: { port?: number; data?: string },
): StandardOptions {
  const command = addServerFlags(new Command("serve"), { bind: "127.0.0.1", logLevel: "warn" })
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  if (port !== undefined) command.setOptionValueWithSource("port", portNumber(String(port)), "cli");
  if (data !== undefined) command.setOptionValueWithSource("data", data, "cli");
  return optionsFrom("serve", command.parse(flags, { from: "user" }).opts<ServerFlags>());
}
