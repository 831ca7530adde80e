import { z } from "zod";
import type { OtherHost } from "../../../shared/core/protocol.ts";
import { replies } from "../../../shared/core/replies.ts";
import { repeat } from "../../base/clock.ts";
import { messageOf } from "../../base/failure.ts";
import { anyone, route } from "../../http/route.ts";
import type { Feature, FeatureContext } from "../feature.ts";
import { isWildcard, networks } from "../../base/network/addresses.ts";
import { Mdns } from "./mdns.ts";

const LOOK_MS = 900;
/** However many lobbies are open, the network is asked no more often than this. */
const FRESH_MS = 5000;
const NETWORK_CHECK_MS = 5000;

/** Announces this host on the networks that it listens on, and lists the others. Without a name it does neither. */
export function neighbours(
  { services: { clock, log } }: FeatureContext,
  name: string | null,
): Required<Pick<Feature, "routes" | "listening">> {
  let mdns: Mdns | undefined;
  let last: { at: number; hosts: Promise<OtherHost[]> } | undefined;
  let hasWarned = false;

  function onError(error: unknown): void {
    log[hasWarned ? "debug" : "warn"](
      { cause: messageOf(error) },
      "mDNS failed, so this host may not be found",
    );
    hasWarned = true;
  }

  /** A laptop joins and leaves networks while it hosts. Loopback is never one of them. */
  function followNetworks(bind: string): void {
    try {
      void mdns?.use(networks().filter(({ address }) => isWildcard(bind) || address === bind));
    } catch (error) {
      onError(error);
    }
  }

  return {
    routes: [
      route({
        at: "GET /api/neighbours",
        docs: { id: "listNeighbours", tag: "Host", summary: "List the other hosts on this host's networks" },
        caller: anyone,
        reply: z.array(replies.OtherHost),
        handle() {
          if (!mdns?.hasNetwork) return [];
          if (!last || clock.now() - last.at > FRESH_MS)
            last = { at: clock.now(), hosts: mdns.look(LOOK_MS) };
          return last.hosts;
        },
      }),
    ],
    listening({ bind, port }) {
      if (name === null) return;
      mdns = new Mdns({ name, port }, onError);
      const stopFollowing = repeat(clock, NETWORK_CHECK_MS, () => followNetworks(bind));
      return () => stopFollowing().then(() => mdns?.use([]));
    },
  };
}
