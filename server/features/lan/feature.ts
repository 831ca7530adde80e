import { hostname } from "node:os";
import { cleanText, excerpt } from "../../../shared/core/text.ts";
import type { OpenFeature } from "../feature.ts";
import { directoryRoutes } from "./directory.ts";
import { keepListed } from "./listing.ts";
import { NAME_LENGTH } from "./mdns.ts";
import { neighbours } from "./neighbours.ts";

export interface LanOptions {
  /** What others see this host listed as; by default the machine's name. */
  name?: string;
  /** Whether it announces itself by mDNS, and looks for others. */
  announces?: boolean;
  /** Whether other hosts may list their rooms here. */
  takesListings?: boolean;
  /** A server to list this host's public rooms on. */
  directory?: URL;
}

/** Finding other hosts, and being found. */
export function lan({
  name: given = "",
  announces,
  takesListings = false,
  directory,
}: LanOptions): OpenFeature {
  const name =
    excerpt(cleanText(given), NAME_LENGTH) || excerpt(hostname().replace(/\.local$/, ""), NAME_LENGTH);
  return (context) => {
    const nearby = neighbours(context, announces ? name : null);
    return {
      routes: [...nearby.routes, ...directoryRoutes(context, takesListings)],
      listening(listener) {
        const stopAnnouncing = nearby.listening(listener);
        const stopListing = directory && keepListed(context, listener, directory, name);
        return () => Promise.all([stopAnnouncing?.(), stopListing?.()]);
      },
    };
  };
}
