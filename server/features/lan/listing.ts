import { z } from "zod";
import type { Listing } from "../../../shared/core/protocol.ts";
import type { Cancel } from "../../base/clock.ts";
import { messageOf } from "../../base/failure.ts";
import type { Feature, FeatureContext, Listener } from "../feature.ts";
import { newToken } from "../../rooms/identity.ts";
import { addressesFor } from "../../base/network/addresses.ts";
import { LISTING_MS, MOST_ROOMS } from "./directory.ts";
import { askPeer } from "../../base/network/peer.ts";

export const LOOK_EVERY_MS = 2000;
const RENEW_MS = LISTING_MS / 3;
const FAREWELL_MS = 2000;

/** Keeps this host's public rooms listed in a server's directory, for as long as it runs. */
export function listing(
  context: FeatureContext,
  server: URL,
  name: string,
): Required<Pick<Feature, "listening" | "close">> {
  const { clock, entropy, log } = context.services;
  const url = new URL("api/directory", `${server.origin}${server.pathname.replace(/\/?$/, "/")}`);
  const key = newToken(entropy);
  const closing = new AbortController();
  let listener: Listener;
  let address: string | undefined;
  let sent = { json: "", at: -Infinity, hasFailed: false };
  let round = Promise.resolve();
  let cancel: Cancel | undefined;

  const send = (rooms: Listing[], signal: AbortSignal): Promise<unknown> =>
    askPeer(url, { key, body: { name, url: address, rooms }, reply: z.object({}), signal });

  async function renew(): Promise<void> {
    const isDue = clock.now() - sent.at >= RENEW_MS;
    try {
      if (sent.hasFailed && !isDue) return;
      const rooms = (await context.rooms.listed()).slice(0, MOST_ROOMS);
      [address] = addressesFor(server, context.addresses(), listener.bind, listener.port);
      const json = JSON.stringify([address, rooms]);
      if (json === sent.json && !isDue) return;
      await send(rooms, closing.signal);
      sent = { json, at: clock.now(), hasFailed: false };
    } catch (error) {
      if (closing.signal.aborted) return;
      // Play needs no directory, so this is said once, and tried again quietly.
      if (!sent.hasFailed) log.warn({ cause: messageOf(error) }, "the directory does not list this host");
      sent = { json: "", at: clock.now(), hasFailed: true };
    } finally {
      if (!closing.signal.aborted) cancel = clock.after(LOOK_EVERY_MS, () => void (round = renew()));
    }
  }

  return {
    listening(on) {
      listener = on;
      round = renew();
    },
    async close() {
      closing.abort();
      cancel?.();
      await round;
      // If the goodbye is lost, the entry expires.
      if (address !== undefined && !sent.hasFailed)
        await send([], AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
    },
  };
}
