import { displayCode } from "../../../shared/core/invite-code.ts";
import { repeat } from "../../base/clock.ts";
import { messageOf } from "../../base/failure.ts";
import { addressesFor } from "../../base/network/addresses.ts";
import type { Listener, OpenFeature } from "../feature.ts";
import { adopt, type Receiver } from "./adoption.ts";
import { type Link, readLink } from "./link.ts";
import { playerRoutes, redirects } from "./player-routes.ts";
import queries from "./queries.ts";
import { senderRoutes } from "./sender-routes.ts";
import { StoredRooms } from "./stored-rooms.ts";

export const RETRY_MS = 30_000;

export interface TransferOptions {
  /** The one-time link of a room to take over at the start. */
  link?: string;
  /** Shows how far that has come; empty text ends it. */
  showProgress?: (text: string) => void;
}

/** Handing rooms to other hosts, and taking one over. */
export function transfer({ showProgress, ...options }: TransferOptions = {}): OpenFeature {
  return (context) => {
    const { services } = context;
    const link = options.link === undefined ? undefined : readLink(options.link);
    const stored = new StoredRooms(services);
    const closing = new AbortController();
    const transfers = services.store.queries(queries);
    let listener: Listener;
    let isFinished = false;
    let takingOver: Promise<string> | undefined;

    const receiver = (): Receiver => ({
      services,
      transfers,
      addresses: (sender) => addressesFor(sender, context.addresses(), listener.bind, listener.port),
      signal: closing.signal,
      progress: (entries, of) => showProgress?.(`Taking the room over: entry ${entries} of ${of}`),
    });

    async function takeOver(from: Link): Promise<string> {
      try {
        return `Room ${displayCode(from.code)} is hosted here now: ${await adopt(receiver(), from)}m/${from.code}`;
      } catch (error) {
        if (closing.signal.aborted)
          services.log.warn(
            "stopped in mid-move: run the same command again, or have the leader call the move off",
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
        if (arrival.code === link?.code) continue;
        await adopt(receiver(), arrival).catch((error: unknown) => {
          isFinished = false;
          services.log.warn({ cause: messageOf(error) }, "an earlier move could not be finished");
        });
      }
    }

    return {
      routes: [...playerRoutes(context, stored, transfers), ...senderRoutes(context, stored, transfers)],
      middleware: redirects(stored),
      listening(on) {
        listener = on;
        const stopFinishing = repeat(services.clock, RETRY_MS, () =>
          finishEarlier().catch((error: unknown) => services.log.error({ err: error }, "the store failed")),
        );
        return () => {
          closing.abort();
          return Promise.all([stopFinishing(), takingOver?.catch(() => {})]);
        };
      },
      ready: async () => link && (takingOver = takeOver(link)),
    };
  };
}
