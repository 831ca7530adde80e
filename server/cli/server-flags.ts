import { isIP } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ZodType } from "zod";
import { LIMITS, type Limits } from "../../shared/core/limits.ts";
import { LOG_LEVELS, VALUES } from "../app/options.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { wholeNumber } from "../base/terminal/number-flags.ts";

export interface ServerFlags {
  port: number;
  bind: string;
  data: string;
  database?: string;
  redis?: string;
  adminToken?: string;
  retentionDays?: number;
  peerUrl?: URL;
  processName?: string;
  content?: string;
  studio?: boolean;
  pack?: string[];
  allowHost?: string[];
  allowOrigin?: string[];
  trustProxy?: string[];
  publicUrl?: URL;
  limit?: [keyof Limits, number][];
  adopt?: string;
  directory?: URL;
  name?: string;
  announce: boolean;
  listings: boolean;
  logLevel: (typeof LOG_LEVELS)[number];
}

export function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is 0 to 65535.");
  return Number(text);
}

function address(text: string): string {
  if (isIP(text) === 0 && text !== "localhost")
    throw new InvalidArgumentError("Give an IP address, such as 127.0.0.1.");
  return text;
}

function parserOf<T>(schema: ZodType<T>): (text: string) => T {
  return (text) => {
    const { data, error } = schema.safeParse(text);
    if (error) throw new InvalidArgumentError(error.issues[0]?.message ?? "");
    return data;
  };
}

/** Commander's own kind of error would print the password. */
export function secretParser(option: "database" | "redis" | "adminToken"): (text: string) => string {
  return (text) => {
    const { data, error } = VALUES[option].safeParse(text);
    if (error) throw new BadUsage(`${flagOf(option)} ${error.issues[0]?.message}`);
    return data;
  };
}

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export const webUrl = parserOf(VALUES.webUrl);

function limit(text: string): [keyof Limits, number] {
  const [, name = "", value] = /^(\w+)=([1-9]\d{0,14})$/.exec(text) ?? [];
  if (!Object.hasOwn(LIMITS, name)) {
    throw new InvalidArgumentError(
      `Give NAME=NUMBER, where NAME is one of ${Object.keys(LIMITS).join(", ")}.`,
    );
  }
  return [name as keyof Limits, Number(value)];
}

/** A flag that can be given many times, or once with commas, as its environment twin must be. */
function many<T>(one: (text: string) => T): (text: string, earlier: T[] | undefined) => T[] {
  return (text, earlier = []) => [
    ...earlier,
    ...text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(one),
  ];
}

export function addServerFlags(command: Command, defaults: { bind: string; logLevel: string }): Command {
  const options = [
    new Option("--port <n>", "port to listen on; 0 takes a free one").argParser(portNumber).default(2567),
    new Option("--bind <address>", "address to listen on").argParser(address).default(defaults.bind),
    new Option("--data <dir>", "folder for the database; one process uses it at a time").default(
      "parea-data",
    ),
    new Option(
      "--database <url>",
      "keep the data in PostgreSQL: postgres://USER:PASSWORD@HOST/NAME",
    ).argParser(secretParser("database")),
    new Option(
      "--redis <url>",
      "join a cluster: redis://:PASSWORD@HOST, or rediss: for TLS; needs --database",
    ).argParser(secretParser("redis")),
    new Option("--peer-url <url>", "where the cluster's other processes reach this one").argParser(
      parserOf(VALUES.peerUrl),
    ),
    new Option(
      "--process-name <name>",
      "the proxy sends /ws/NAME/ to this process; needs --public-url",
    ).argParser(parserOf(VALUES.processName)),
    new Option("--content <dir>", "content tree to lay over the shipped one; the Studio saves there"),
    new Option("--studio", "for serve: turn the Studio on, and print its editor link"),
    new Option("--no-studio", "for host: turn the Studio off"),
    new Option(
      "--pack <dir>",
      "a Quest pack to offer; repeat it for more, and the first is the default",
    ).argParser((text, earlier: string[] | undefined) => [...(earlier ?? []), parserOf(VALUES.folder)(text)]),
    new Option("--allow-host <name>", "also answer to this name").argParser(many(parserOf(VALUES.hostName))),
    new Option("--allow-origin <url>", "let pages from this origin use the server").argParser(
      many(parserOf(VALUES.origin)),
    ),
    new Option(
      "--public-url <url>",
      "where players reach the server, behind a proxy; it allows that name and origin",
    ).argParser(webUrl),
    new Option("--trust-proxy <address>", "believe X-Forwarded-For from this address or range").argParser(
      many(parserOf(VALUES.network)),
    ),
    new Option("--adopt <link>", "take over a live room with its one-time link"),
    new Option("--directory <url>", "also list the public rooms on that server").argParser(webUrl),
    new Option("--name <text>", "what others see this host listed as; by default the machine's name"),
    new Option("--no-announce", "for host: neither announce itself by mDNS nor look for others"),
    new Option("--no-listings", "for serve: let no host list its rooms here"),
    new Option(
      "--admin-token <token>",
      "20 characters or more, which open /admin: metrics, the monitor and operator commands",
    ).argParser(secretParser("adminToken")),
    new Option(
      "--retention-days <n>",
      "delete what nobody has used for this long; by default all is kept",
    ).argParser(wholeNumber(1, 36_500)),
    new Option("--limit <name=n>", "change a limit").argParser(many(limit)),
    new Option("--log-level <level>", "least level to log, as JSON lines on stderr")
      .choices(LOG_LEVELS)
      .default(defaults.logLevel),
  ];
  return addWithTwins(command, options);
}

/** Each flag has an environment twin: `--allow-host` is `PAREA_ALLOW_HOST`. */
export function addWithTwins(command: Command, options: Option[]): Command {
  for (const option of options)
    command.addOption(option.env(`PAREA_${option.name().replaceAll("-", "_").toUpperCase()}`));
  return command;
}
