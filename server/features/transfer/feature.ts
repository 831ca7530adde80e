import { displayCode } from "../../../shared/core/invite-code.ts";
import { repeat } from "../../base/clock.ts";
import { messageOf } from "../../base/failure.ts";
import { addressesFor } from "../../base/network/addresses.ts";
import { keptSecret } from "../../base/secret.ts";
import { newToken } from "../../rooms/identity.ts";
import type { Services } from "../../rooms/services.ts";
import type { Listener, OpenFeature } from "../feature.ts";
import { adopt, type Receiver } from "./adoption.ts";
import { type Link, readLink } from "./link.ts";
import { playerRoutes, redirects } from "./player-routes.ts";
import queries from "./queries.ts";
import { senderRoutes } from "./sender-routes.ts";
import { StoredRooms } from "./stored-rooms.ts";
import { takeOverRoutes } from "./take-over.ts";
import { whereaboutsRoute } from "./whereabouts.ts";

export const RETRY_MS = 30_000;

export interface TransferOptions {
  /** The one-time link of a room to take over at the start. */
  link?: string;
  /** Shows how far that has come; empty text ends it. */
  showProgress?: (text: string) => void;
  /** Where to keep the key with which the operator takes rooms over from the page. Without it nobody can. */
  keyFile?: string;
}

function operatorKey({ log, entropy }: Services, file: string): Promise<string> {
  return keptSecret(file).catch((error: unknown) => {
    log.warn({ cause: messageOf(error) }, "the operator's link cannot be kept, so it lasts for this run");
    return newToken(entropy);
  });
}

/** Handing rooms to other hosts, and taking one over. */
export function transfer({ showProgress, keyFile, ...options }: TransferOptions = {}): OpenFeature {
  return async (context) => {
    const { services } = context;
    const link = options.link === undefined ? undefined : readLink(options.link);
    const key = keyFile && (await operatorKey(services, keyFile));
    const stored = new StoredRooms(services);
    const closing = new AbortController();
    const transfers = services.store.queries(queries);
    /** By their rooms' codes. */
    const underWay = new Map<string, Promise<string>>();
    let listener: Listener;
    let isFinished = false;

    async function pull(from: Link, progress: Receiver["progress"] = () => {}): Promise<string> {
      const addresses: Receiver["addresses"] = (sender) =>
        addressesFor(sender, context.addresses(), listener.bind, listener.port);
      const adoption = adopt({ services, transfers, addresses, signal: closing.signal, progress }, from);
      underWay.set(from.code, adoption);
      try {
        return await adoption;
      } catch (error) {
        isFinished = false;
        throw error;
      } finally {
        if (underWay.get(from.code) === adoption) underWay.delete(from.code);
      }
    }

    async function takeOverAtStart(from: Link): Promise<string> {
      try {
        const at = await pull(from, (entries, of) =>
          showProgress?.(`Taking the room over: entry ${entries} of ${of}`),
        );
        return `Room ${displayCode(from.code)} is hosted here now: ${at}m/${from.code}`;
      } catch (error) {
        if (closing.signal.aborted)
          services.log.warn(
            "stopped in mid-transfer: run the same command again, or have the leader call the transfer off",
          );
        throw error;
      } finally {
        showProgress?.("");
      }
    }

    /** A crash between the copy and the activation would otherwise strand the room until the link is found again. */
    async function finishEarlier(): Promise<void> {
      if (isFinished) return;
      isFinished = true;
      for (const arrival of await transfers.copiedArrivals()) {
        if (underWay.has(arrival.code)) continue;
        await pull(arrival).catch((error: unknown) =>
          services.log.warn({ cause: messageOf(error) }, "an earlier move could not be finished"),
        );
      }
    }

    return {
      routes: [
        ...playerRoutes(context, stored, transfers),
        ...senderRoutes(context, stored, transfers),
        whereaboutsRoute(services),
        ...(key ? takeOverRoutes(services, key, pull) : []),
      ],
      pages: key ? ["take-over"] : [],
      middleware: redirects(stored),
      listening(on) {
        listener = on;
        const stopFinishing = repeat(services.clock, RETRY_MS, () =>
          finishEarlier().catch((error: unknown) => services.log.error({ err: error }, "the store failed")),
        );
        return () => {
          closing.abort();
          return Promise.allSettled([stopFinishing(), ...underWay.values()]);
        };
      },
      async ready() {
        const lines = [
          key &&
            `The operator's link: ${context.localUrl()}take-over#key=${key}\nOpen it once, and that browser can take rooms over from other hosts.\n`,
          link && (await takeOverAtStart(link)),
        ];
        return lines.filter(Boolean).join("\n") || undefined;
      },
    };
  };
}
