import { z } from "zod";
import type { Listing } from "../../../shared/core/protocol.ts";
import { repeat } from "../../base/clock.ts";
import { messageOf } from "../../base/failure.ts";
import { addressesFor } from "../../base/network/addresses.ts";
import { askPeer } from "../../base/network/peer.ts";
import { newToken } from "../../rooms/identity.ts";
import type { FeatureContext, Listener, Stop } from "../feature.ts";
import { LISTING_MS, MOST_ROOMS } from "./directory.ts";

export const LOOK_EVERY_MS = 2000;
const RENEW_MS = LISTING_MS / 3;
const FAREWELL_MS = 2000;

/** Keeps this host's public rooms listed in a server's directory, until it is stopped. */
export function keepListed(
  context: FeatureContext,
  { bind, port }: Listener,
  server: URL,
  name: string,
): Stop {
  const { clock, entropy, log } = context.services;
  const url = new URL("api/directory", `${server.origin}${server.pathname.replace(/\/?$/, "/")}`);
  const key = newToken(entropy);
  let address: string | undefined;
  let sent = { json: "", at: -Infinity, hasFailed: false };

  const send = (rooms: Listing[], signal: AbortSignal): Promise<unknown> =>
    askPeer(url, { key, body: { name, url: address, rooms }, reply: z.object({}), signal });

  const stopRenewing = repeat(clock, LOOK_EVERY_MS, async (stop) => {
    const isDue = clock.now() - sent.at >= RENEW_MS;
    if (sent.hasFailed && !isDue) return;
    try {
      const rooms = (await context.rooms.listed()).slice(0, MOST_ROOMS);
      [address] = addressesFor(server, context.addresses(), bind, port);
      const json = JSON.stringify([address, rooms]);
      if (json === sent.json && !isDue) return;
      await send(rooms, stop);
      sent = { json, at: clock.now(), hasFailed: false };
    } catch (error) {
      if (stop.aborted) return;
      // Play needs no directory, so this is said once, and tried again quietly.
      if (!sent.hasFailed) log.warn({ cause: messageOf(error) }, "the directory does not list this host");
      sent = { json: "", at: clock.now(), hasFailed: true };
    }
  });

  return async () => {
    await stopRenewing();
    // If the goodbye is lost, the entry expires.
    if (address !== undefined && !sent.hasFailed)
      await send([], AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
  };
}
