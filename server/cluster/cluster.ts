import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { LocalDriver, LocalPresence, matchMaker } from "@colyseus/core";
import type { Request, RequestHandler } from "express";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";

const GOODBYE_MS = 500;

export type Release = () => void;

/**
 * This process's place among the others, and which of them has what in memory. A key is a room's code, or a
 * name such as `world:Commons`. It belongs to one process while that holds it or is answering a request for it.
 */
export interface Cluster {
  /** The handlers after this run in the key's owner: this process, unless another has it. `null` is no key. */
  at(keyOf: (request: Request) => string | null): RequestHandler;
  /**
   * Keeps the key here until it is released. Refuses with `unavailable` when another process has it, which
   * cannot be so behind `at`. After `lost`, another may have it: drop what is in memory.
   */
  hold(key: string, lost: (why: Refusal) => void): Promise<Release>;

  /** Goes before all other handlers. A request that another process passed on gets its client's address back. */
  readonly recognisePeers: RequestHandler;
  /** Passes a socket on to the process that has its room. False when there is no such process. */
  tunnel(processId: string, request: IncomingMessage): Promise<boolean>;
  /** The Colyseus ids of the processes that are alive. Refuses while this one is cut off from them. */
  processes(): Promise<string[]>;
  /** Call once the server listens. */
  join(port: number): Promise<void>;
  /** Takes no more keys: requests wait for `leave`, and then go to another process. Gives what to tell players. */
  drain(): Refusal;
  /** Gives up every key. Returns the processes that go on. */
  leave(): Promise<string[]>;
  close(): Promise<void>;
}

/** A process on its own, which has every key. Sets up Colyseus's matchmaker, which is global. */
export async function alone(): Promise<Cluster> {
  await matchMaker.setup(new LocalPresence(), new LocalDriver());
  await matchMaker.accept();
  const pass: RequestHandler = (_request, _response, next) => next();
  return {
    at: () => pass,
    hold: () => Promise.resolve(() => {}),
    recognisePeers: pass,
    tunnel: () => Promise.resolve(false),
    processes: () => Promise.resolve([matchMaker.processId]),
    join: () => Promise.resolve(),
    drain: () => refusal("unavailable", "The host is stopping. Every move is saved.", 2),
    leave: () => Promise.resolve([]),
    async close() {
      // Colyseus keeps a closed room until its unused reservations lapse, which takes up to 15 seconds.
      await Promise.race([matchMaker.gracefullyShutdown(), sleep(GOODBYE_MS, undefined, { ref: false })]);
      matchMaker.presence.shutdown();
      await matchMaker.driver.shutdown();
    },
  };
}
