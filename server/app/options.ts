// What a program can tell `createParea`. The command line's flags are read with the same schemas.
import { statSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import type { Logger } from "pino";
import { z } from "zod";
import type { Game } from "../../shared/core/game.ts";
import { LIMITS, type Limits } from "../../shared/core/limits.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import type { MatchEnd } from "../features/endings/queries.ts";
import type { User } from "../http/sign-in.ts";

export const FEATURE_NAMES = ["accounts", "commons", "content", "lan", "studio", "transfer"] as const;
export type FeatureName = (typeof FEATURE_NAMES)[number];
export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** What `createParea` takes. */
export interface PareaOptions {
  /** Each is its rules, or its module's URL, which lets its slow work run on threads. */
  games: readonly (Game | URL)[];
  /** The folder for the SQLite database; `parea-data` by default. */
  data?: string;
  /** A PostgreSQL URL, in place of SQLite. */
  database?: string;
  /** A Redis URL. It makes this one of several processes, which must share the `database`. */
  redis?: string;
  /** Where it is served; `/` by default. */
  path?: string;
  /** Who has sent a request, or `null` for a guest. If it throws, the answer is 401. */
  identify?(this: void, request: IncomingMessage): User | null | undefined | Promise<User | null | undefined>;
  /**
   * Called once a result is stored, and again until it returns, also after a restart. So it may hear of a match
   * twice. After 30 seconds `signal` aborts, and the call counts as failed.
   */
  onMatchEnd?(this: void, ended: MatchEnd, signal: AbortSignal): unknown;
  /** None by default. */
  features?: readonly FeatureName[];
  /** Serves the lobby and the games' pages: those of the project in this folder, or with `true` of the one that it runs in. */
  page?: boolean | string;

  /** Names to answer to, besides IP addresses, `localhost` and `.local` names. */
  allowHosts?: readonly string[];
  /** Other origins whose pages may use it. */
  allowOrigins?: readonly (string | URL)[];
  /** Where players reach it, behind a proxy. */
  publicUrl?: string | URL;
  /** Addresses or ranges whose `X-Forwarded-For` is believed. */
  trustedProxies?: readonly string[];
  /** Opens the routes under `/admin`. */
  adminToken?: string;
  /** Deletes what nobody has used for this long. */
  retentionDays?: number;
  limits?: Partial<Limits>;
  /** Where a cluster's other processes reach this one. */
  peerUrl?: string | URL;
  /** The proxy sends `/ws/NAME/` to this process. */
  processName?: string;
  /** A content tree to lay over the shipped one. The Studio saves there. */
  content?: string;
  /** Folders for the games to read. */
  packs?: readonly string[];
  /** With `transfer`: the one-time link of a room to take over. */
  adopt?: string;
  /** With `transfer`: prints a link, with which a browser can have this server take rooms over. */
  operatorLink?: boolean;
  /** With `lan`: what others see this host listed as. */
  name?: string;
  /** With `lan`: announces itself by mDNS, and looks for others. */
  announce?: boolean;
  /** With `lan`: lets other hosts list their rooms here. */
  listings?: boolean;
  /** With `lan`: a server to list the public rooms on. */
  directory?: string | URL;
  /** The least level that goes to stderr, as JSON lines; `warn` by default. */
  logLevel?: (typeof LOG_LEVELS)[number];
  /** A pino logger, in place of that. */
  log?: Logger;
  /** Ends or replaces the process, when rules run without end. By default the process exits with 70. */
  onEndlessRules?: () => void;
}

function read<T>(parse: (text: string) => T | null | false | undefined, advice: string): z.ZodType<T> {
  return z.union([z.string(), z.instanceof(URL)], advice).transform((given, context) => {
    const value = parse(String(given));
    if (!value) context.addIssue({ code: "custom", message: advice });
    return value as T;
  });
}

function webUrl(text: string): URL | null {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) ? url : null;
}

function serviceUrl(schemes: string[]): z.ZodType<string> {
  return read(
    // A socket's URL may have a user and no host, which psql takes and the URL standard does not.
    (text) => schemes.includes(URL.parse(text.replace("@/", "@socket/"))?.protocol ?? "") && text,
    `needs a URL such as ${schemes[0]}//USER:PASSWORD@HOST, with any / # ? in the password percent-encoded.`,
  );
}

function isNetwork(text: string): boolean {
  const [ip = "", bits = "1"] = text.split("/");
  return isIP(ip) !== 0 && /^[1-9]\d*$/.test(bits) && Number(bits) <= (isIP(ip) === 4 ? 32 : 128);
}

const WEB_URL = "Give a URL such as https://example.org.";

/** Values that are given as text. No message repeats the value, which may hold a password. */
export const VALUES = {
  webUrl: read(webUrl, WEB_URL),
  origin: read((text) => webUrl(text)?.origin, WEB_URL),
  database: serviceUrl(["postgres:", "postgresql:"]),
  redis: serviceUrl(["redis:", "rediss:"]),
  folder: read(
    (text) => statSync(text, { throwIfNoEntry: false })?.isDirectory() && text,
    "There is no such folder.",
  ),
  network: read(
    (text) => isNetwork(text) && text,
    "Give an address or a range, such as 127.0.0.1 or 10.0.0.0/8.",
  ),
  processName: read(
    (text) => /^[\w-]{1,40}$/.test(text) && text,
    "Give up to 40 letters, digits and dashes, such as n1.",
  ),
  adminToken: read(
    (text) => /^[!-~]{20,}$/.test(text) && text,
    "needs 20 or more ASCII characters, with no spaces. Try: openssl rand -hex 24",
  ),
  peerUrl: read((text) => {
    const url = URL.parse(text);
    return url?.protocol === "http:" && url.href === `${url.origin}/` && url;
  }, "Give a URL with no path, such as http://10.0.0.5:2567."),
  hostName: read((text) => {
    const url = URL.parse(text.includes("://") ? text : `http://${text}`);
    return url && !url.hostname.includes("*") && url.hostname.replace(/\.$/, "");
  }, "Give one name, such as games.example.org."),
};

const hook = <T>(): z.ZodOptional<z.ZodType<T>> =>
  z.custom<T>((value) => typeof value === "function", "Give a function.").optional();
const game = z.custom<Game | URL>(
  (value) => value instanceof URL || typeof (value as Partial<Game> | null)?.job === "function",
  "Give what defineGame returns, or the URL of a module that exports it.",
);

const SETTINGS = z.strictObject({
  games: z.array(game).min(1, "Give at least one game."),
  data: z.string().min(1).default("parea-data"),
  database: VALUES.database.optional(),
  redis: VALUES.redis.optional(),
  path: z
    .string()
    .regex(/^(?=\/|$)(?:\/[\w~-][\w.~-]*)*\/?$/, "Give a path such as /play.")
    .transform((path) => path.replace(/\/$/, ""))
    .default(""),
  identify: hook<NonNullable<PareaOptions["identify"]>>(),
  onMatchEnd: hook<NonNullable<PareaOptions["onMatchEnd"]>>(),
  features: z.array(z.enum(FEATURE_NAMES)).default([]),
  page: z.union([z.boolean(), VALUES.folder], "Give true, or a project's folder.").default(false),
  allowHosts: z.array(VALUES.hostName).default([]),
  allowOrigins: z.array(VALUES.origin).default([]),
  publicUrl: VALUES.webUrl.optional(),
  trustedProxies: z.array(VALUES.network).default([]),
  adminToken: VALUES.adminToken.optional(),
  retentionDays: z.int().min(1).max(36_500).optional(),
  limits: z.partialRecord(z.enum(Object.keys(LIMITS) as (keyof Limits)[]), z.number().positive()).default({}),
  peerUrl: VALUES.peerUrl.optional(),
  processName: VALUES.processName.optional(),
  content: z.string().optional(),
  packs: z.array(VALUES.folder).default([]),
  adopt: z.string().optional(),
  operatorLink: z.boolean().optional(),
  name: z.string().optional(),
  announce: z.boolean().optional(),
  listings: z.boolean().optional(),
  directory: VALUES.webUrl.optional(),
  logLevel: z.enum(LOG_LEVELS).default("warn"),
  log: z
    .custom<Logger>(
      (value) => typeof (value as Partial<Logger> | null)?.warn === "function",
      "Give a pino logger.",
    )
    .optional(),
  onEndlessRules: hook<() => void>(),
} satisfies Record<keyof PareaOptions, z.ZodType>);

export type Settings = z.output<typeof SETTINGS>;

/** Throws an error that names the option which is wrong, as `nameOf` spells it. */
export function readOptions(
  given: PareaOptions,
  nameOf = (option: string): string => `"${option}"`,
): Settings {
  const { data: settings, error } = SETTINGS.safeParse(given);
  const [issue] = error?.issues ?? [];
  if (issue?.code === "unrecognized_keys" && issue.path.length === 0)
    throw new BadUsage(
      `There is no option ${nameOf(issue.keys[0] ?? "")}. There are: ${Object.keys(SETTINGS.shape).join(", ")}.`,
    );
  if (!settings) {
    const joint = issue?.message.startsWith("needs") ? "" : ":";
    throw new BadUsage(`${nameOf(issue?.path.join(".") || "options")}${joint} ${issue?.message}`);
  }
  const conflict = conflictIn(settings, nameOf);
  if (conflict) throw new BadUsage(conflict);
  return settings;
}

function conflictIn(settings: Settings, nameOf: (option: string) => string): string | undefined {
  const { database, redis, peerUrl, processName, publicUrl, features } = settings;
  if (!redis && (peerUrl || processName))
    return `${nameOf("peerUrl")} and ${nameOf("processName")} need ${nameOf("redis")}.`;
  if (redis && !database)
    return `${nameOf("redis")} needs ${nameOf("database")}, since a cluster's processes share PostgreSQL.`;
  if (processName && !publicUrl) return `${nameOf("processName")} needs ${nameOf("publicUrl")}.`;
  if (features.includes("studio") && redis)
    return `${nameOf("studio")} cannot go with ${nameOf("redis")}, since a workspace is one process's folder.`;
  const needs = {
    adopt: "transfer",
    operatorLink: "transfer",
    name: "lan",
    announce: "lan",
    listings: "lan",
    directory: "lan",
  } as const;
  for (const [option, feature] of Object.entries(needs)) {
    if (settings[option as keyof typeof needs] && !features.includes(feature))
      return `${nameOf(option)} needs the feature "${feature}".`;
  }
  return undefined;
}
