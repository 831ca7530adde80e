import { statSync } from "node:fs";
import { isIP } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LIMITS, type Limits } from "../../shared/core/limits.ts";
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
  logLevel: string;
  /** Set by `parea dev`, for a page that reloads itself. */
  draft?: boolean;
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

function folder(text: string): string {
  if (!statSync(text, { throwIfNoEntry: false })?.isDirectory())
    throw new InvalidArgumentError("There is no such folder.");
  return text;
}

export function webUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError("Give a URL such as https://example.org.");
  return url;
}

/** Commander's own kind of error would print the password. */
export function serviceUrl(flag: "database" | "redis", text: string): string {
  const schemes = flag === "database" ? ["postgres:", "postgresql:"] : ["redis:", "rediss:"];
  // A socket's URL may have a user and no host, which psql takes and the URL standard does not.
  if (schemes.includes(URL.parse(text.replace("@/", "@socket/"))?.protocol ?? "")) return text;
  throw new BadUsage(
    `--${flag} needs a URL such as ${schemes[0]}//USER:PASSWORD@HOST, with any / # ? in the password percent-encoded.`,
  );
}

export function adminToken(text: string): string {
  if (/^[!-~]{20,}$/.test(text)) return text;
  throw new BadUsage(
    "--admin-token needs 20 or more ASCII characters, with no spaces. Try: openssl rand -hex 24",
  );
}

function peerUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol !== "http:" || url.href !== `${url.origin}/`)
    throw new InvalidArgumentError("Give a URL with no path, such as http://10.0.0.5:2567.");
  return url;
}

function processName(text: string): string {
  if (!/^[\w-]{1,40}$/.test(text))
    throw new InvalidArgumentError("Give up to 40 letters, digits and dashes, such as n1.");
  return text;
}

function hostName(text: string): string {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  if (!url || url.hostname.includes("*"))
    throw new InvalidArgumentError("Give one name, such as games.example.org.");
  return url.hostname.replace(/\.$/, "");
}

function network(text: string): string {
  const [ip = "", bits = "1"] = text.split("/");
  const most = isIP(ip) === 4 ? 32 : 128;
  if (isIP(ip) === 0 || !/^[1-9]\d*$/.test(bits) || Number(bits) > most) {
    throw new InvalidArgumentError("Give an address or a range, such as 127.0.0.1 or 10.0.0.0/8.");
  }
  return text;
}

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
    new Option("--data <dir>", "folder for the database").default("parea-data"),
    new Option("--database <url>", "keep the data in PostgreSQL instead").argParser((text) =>
      serviceUrl("database", text),
    ),
    new Option("--redis <url>", "run as one process of a cluster; needs --database").argParser((text) =>
      serviceUrl("redis", text),
    ),
    new Option("--peer-url <url>", "where the cluster's other processes reach this one").argParser(peerUrl),
    new Option(
      "--process-name <name>",
      "the proxy sends /ws/NAME/ to this process; needs --public-url",
    ).argParser(processName),
    new Option("--content <dir>", "content tree to lay over the shipped one; the Studio saves there"),
    new Option("--studio", "for serve: turn the Studio on, and print its editor link"),
    new Option("--no-studio", "for host: turn the Studio off"),
    new Option("--pack <dir>", "a Quest pack to offer; the first is the default").argParser(
      (text, earlier: string[] | undefined) => [...(earlier ?? []), folder(text)],
    ),
    new Option("--allow-host <name>", "also answer to this name").argParser(many(hostName)),
    new Option("--allow-origin <url>", "let pages from this origin use the server").argParser(
      many((text) => webUrl(text).origin),
    ),
    new Option("--public-url <url>", "where players reach the server, behind a proxy").argParser(webUrl),
    new Option("--trust-proxy <address>", "believe X-Forwarded-For from here").argParser(many(network)),
    new Option("--adopt <link>", "take over a live room with its one-time link"),
    new Option("--directory <url>", "also list the public rooms on that server").argParser(webUrl),
    new Option("--name <text>", "what others see this host listed as; by default the machine's name"),
    new Option("--no-announce", "for host: neither announce itself by mDNS nor look for others"),
    new Option("--no-listings", "for serve: let no host list its rooms here"),
    new Option("--admin-token <token>", "opens /admin: metrics, the monitor and operator commands").argParser(
      adminToken,
    ),
    new Option(
      "--retention-days <n>",
      "delete what nobody has used for this long; by default all is kept",
    ).argParser(wholeNumber(1, 36_500)),
    new Option("--limit <name=n>", "change a limit").argParser(many(limit)),
    new Option("--log-level <level>", "least level to log, as JSON lines on stderr")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default(defaults.logLevel),
    new Option("--draft").hideHelp(),
  ];
  return addWithTwins(command, options);
}

/** Each flag has an environment twin: `--allow-host` is `PAREA_ALLOW_HOST`. */
export function addWithTwins(command: Command, options: Option[]): Command {
  for (const option of options)
    command.addOption(option.env(`PAREA_${option.name().replaceAll("-", "_").toUpperCase()}`));
  return command;
}
