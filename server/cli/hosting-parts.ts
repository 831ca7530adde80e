import { hostname } from "node:os";
import { cleanText, excerpt } from "../../shared/core/text.ts";
import { directory } from "../lan/directory.ts";
import { listing } from "../lan/listing.ts";
import { NAME_LENGTH } from "../lan/mdns.ts";
import { neighbours } from "../lan/neighbours.ts";
import { moves } from "../moving/part.ts";
import type { OpenPart } from "../part.ts";
import { showProgress } from "./output.ts";
import type { ServerFlags } from "./server-flags.ts";

/** Finding other hosts, and moving rooms between them. Unless told where the server listens, it assumes loopback. */
export function hostingParts(topology: "host" | "serve", flags: Partial<ServerFlags>): OpenPart[] {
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
