import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";

export interface DoorOptions {
  /** Names to answer to, besides IP addresses, `localhost` and `.local` names. */
  hosts: readonly string[];
  /** Origins whose pages may use this server, besides its own. */
  origins: readonly string[];
}

const HOST = /^(?:\[([0-9a-f:.]+)\]|([a-z0-9_](?:[a-z0-9_.-]{0,252})))(?::(\d{1,5}))?$/;

/**
 * The check in front of every request and socket. A page on the web can point its own name at a LAN
 * address, so a name in `Host` must be one that such a page cannot own.
 */
export function checkAtDoor({ headers }: IncomingMessage, options: DoorOptions): Refusal | null {
  const host = headers.host?.toLowerCase() ?? "";
  const [, ipv6, written, port = "0"] = HOST.exec(host) ?? [];
  const name = ipv6 ?? written?.replace(/\.$/, "");
  if (name === undefined || Number(port) > 65_535 || (ipv6 !== undefined && isIP(ipv6) !== 6)) {
    return refusal("bad-request", "The Host header is missing or malformed.");
  }
  if (!(isIP(name) || name === "localhost" || name.endsWith(".local") || options.hosts.includes(name))) {
    return refusal(
      "unknown-host",
      `This server does not answer to "${name}". Start it with --allow-host ${name}, or add that to allowHosts.`,
    );
  }
  const origin = headers.origin?.toLowerCase();
  if (origin === undefined || options.origins.includes(origin)) return null;
  // A proxy may end TLS, and may put its own upstream address in Host.
  const own = [host, ...options.hosts].some(
    (known) => origin === `http://${known}` || origin === `https://${known}`,
  );
  if (own) return null;
  return refusal(
    "foreign-origin",
    `Pages from ${excerpt(origin, 100)} may not use this server. To let them, start it with --allow-origin, or add them to allowOrigins.`,
  );
}
