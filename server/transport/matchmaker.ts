// Colyseus's matchmaker: a process's rooms and their reservations, and what the processes of a cluster share.
import { setTimeout as sleep } from "node:timers/promises";
import { LocalDriver, LocalPresence, matchMaker, type Presence, type Room } from "@colyseus/core";
import { refusal } from "../../shared/core/refusal.ts";
import { unrefReservation } from "./colyseus-internals.ts";

const GOODBYE_MS = 500;

/** For a Colyseus SDK's `consumeSeatReservation`. */
export type Reservation = matchMaker.ISeatReservation & { processId: string };

export interface OpenRoom<Kind, Auth> {
  room: Kind;
  reserve: (auth: Auth) => Promise<Reservation>;
}

/** For a process on its own. */
export async function startLocalMatchmaker(): Promise<void> {
  await matchMaker.setup(new LocalPresence(), new LocalDriver());
  await matchMaker.accept();
}

/** Colyseus keeps a closed room until its unused reservations lapse, and Redis may be down, so it waits only so long. */
export async function stopMatchmaker(waitMs = GOODBYE_MS): Promise<void> {
  await Promise.race([
    matchMaker.gracefullyShutdown().catch(() => {}),
    sleep(waitMs, undefined, { ref: false }),
  ]);
  matchMaker.presence.shutdown();
}

/** Gives the function that opens a room of this type in this process. Its options go to `onCreate` uncopied. */
export function defineRoomType<Kind extends Room, Options extends object, Auth>(
  name: string,
  kind: new () => Kind & { onCreate(options: Options): void },
): (options: Options) => Promise<OpenRoom<Kind, Auth>> {
  matchMaker.defineRoomType(name, kind);
  return async (options) => {
    const cache = await matchMaker.handleCreateRoom(name, options);
    const room = matchMaker.getLocalRoomById(cache.roomId) as Kind;
    async function reserve(auth: Auth): Promise<Reservation> {
      const reservation = await matchMaker.reserveSeatFor(cache, {}, auth).catch(() => {
        throw refusal("unavailable", "The room was closing. Try again.", 1);
      });
      unrefReservation(room, reservation.sessionId);
      return reservation as Reservation;
    }
    return { room, reserve };
  };
}

/** Those of every process. */
export function publicRooms<Metadata>(name: string): Promise<{ processId: string; metadata?: Metadata }[]> {
  return matchMaker.query({ name, private: false });
}

export function ownProcessId(): string {
  return matchMaker.processId;
}

export function socketCount(): number {
  return matchMaker.stats.local.ccu;
}

/** Messages and hashes that all of a cluster's processes see. */
export function commonStore(): Pick<Presence, "publish" | "subscribe" | "hgetall" | "hset" | "hdel"> {
  return matchMaker.presence;
}
