import { hostname } from "node:os";
import { cleanText, excerpt } from "../../shared/core/text.ts";
import { directory } from "../features/lan/directory.ts";
import { listing } from "../features/lan/listing.ts";
import { NAME_LENGTH } from "../features/lan/mdns.ts";
import { neighbours } from "../features/lan/neighbours.ts";
import { moves } from "../features/transfer/feature.ts";
import type { OpenFeature } from "../features/feature.ts";
import { showProgress } from "../base/terminal/output.ts";
import type { ServerFlags } from "./server-flags.ts";

/** Finding other hosts, and moving rooms between them. Unless told where the server listens, it assumes loopback. */
export function hostingParts(topology: "host" | "serve", flags: Partial<ServerFlags>): OpenFeature[] {
  const { bind = "127.0.0.1", adopt, announce, listings } = flags;
  const name =
    excerpt(cleanText(flags.name ?? ""), NAME_LENGTH) ||
    excerpt(hostname().replace(/\.local$/, ""), NAME_LENGTH);
  return [
    moves({ bind, link: adopt, showProgress }),
    neighbours(bind, topology === "host" && announce !== false ? name : null),
    directory(topology === "serve" && listings !== false),
    ...(flags.directory ? [listing(flags.directory, bind, name)] : []),
  ];
}
