import { Command } from "commander";
import { createParea, type Parts, type WholeParea } from "../app/create-parea.ts";
import { isShippedContent, studioOff } from "../app/features.ts";
import { SHIPPED_GAMES } from "../app/games.ts";
import { FEATURE_NAMES, type PareaOptions, readOptions } from "../app/options.ts";
import type { Project } from "../app/project/project.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { addServerFlags, flagOf, portNumber, type ServerFlags } from "./server-flags.ts";

type Topology = "host" | "serve";

/** What the flags of `parea host` or `parea serve` ask for. The two differ only in their defaults. */
export function optionsFrom(command: Topology, flags: ServerFlags, project: Project | null): PareaOptions {
  const {
    port: _port,
    bind: _bind,
    studio,
    pack,
    allowHost,
    allowOrigin,
    trustProxy,
    limit = [],
    ...alike
  } = flags;
  const kept = project?.features ?? FEATURE_NAMES;
  if (studio && !kept.includes("studio"))
    throw new BadUsage(`--studio needs "studio" in the list parea.keep of package.json.`);
  const hasStudio = studio ?? (command === "host" && !flags.redis && !isShippedContent(flags.content));
  const options: PareaOptions = {
    ...alike,
    games: project?.modules ?? SHIPPED_GAMES,
    features: kept.filter((name) => name !== "studio" || hasStudio),
    page: true,
    packs: pack,
    allowHosts: allowHost,
    allowOrigins: allowOrigin,
    trustedProxies: trustProxy,
    limits: Object.fromEntries(limit),
    operatorLink: kept.includes("transfer") && command === "host" && !flags.redis,
    announce: kept.includes("lan") && command === "host" && flags.announce,
    listings: kept.includes("lan") && command === "serve" && flags.listings,
  };
  readOptions(options, flagOf);
  return options;
}

/** The server that the commands run, listening. */
export async function serveWith(
  command: Topology,
  flags: ServerFlags,
  project: Project | null,
  { onNews, ...more }: Pick<Parts, "onNews"> & Pick<PareaOptions, "log" | "onEndlessRules">,
): Promise<{ parea: WholeParea; url: string }> {
  const options = optionsFrom(command, flags, project);
  const isStudioOff =
    (project?.features ?? FEATURE_NAMES).includes("studio") && !options.features?.includes("studio");
  const parea = await createParea(
    { ...options, ...more },
    { project, onNews, features: isStudioOff ? [studioOff()] : [] },
  );
  return { parea, url: await parea.listen(flags.port, flags.bind) };
}

/** For a program that gives `parea serve`'s flags as text. They come before `port` and `data`, and those before the environment. */
export function readServeFlags(
  flags: string[],
  { port, data }: { port?: number; data?: string },
): ServerFlags {
  const command = addServerFlags(new Command("serve"), { bind: "127.0.0.1", logLevel: "warn" })
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  if (port !== undefined) command.setOptionValueWithSource("port", portNumber(String(port)), "cli");
  if (data !== undefined) command.setOptionValueWithSource("data", data, "cli");
  return command.parse(flags, { from: "user" }).opts<ServerFlags>();
}
