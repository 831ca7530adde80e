import type { IncomingMessage } from "node:http";
import type { Request, RequestHandler, Response } from "express";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { ownProcessId, startLocalMatchmaker, stopMatchmaker } from "../transport/matchmaker.ts";

export type Release = () => void;

/**
 * This process's place among the others, and which of them has what in memory. A key is a room's code, or a
 * name such as `retention`. It belongs to one process while that holds it or is answering a request for it.
 */
export interface Cluster {
  /** The handlers after this run in the key's owner: this process, unless another has it. `null` is no key. */
  at(keyOf: (request: Request) => string | null): RequestHandler;
  /** The same, for a handler that has had to read the body to find the key. False when another has answered. */
  route(key: string, request: Request, response: Response): Promise<boolean>;
  /**
   * Keeps the key here until it is released. Refuses with `unavailable` when another process has it, which
   * cannot be so behind `at`. After `lost`, another may have it: drop what is in memory.
   */
  hold(key: string, lost: (why: Refusal) => void): Promise<Release>;

  /** Goes before all other handlers. A request that another process passed on gets its client's address back. */
  readonly recognisePeers: RequestHandler;
  /** Passes a socket on to the process that has its room. False when there is no such process. */
  tunnel(processId: string, request: IncomingMessage): Promise<boolean>;
  /** The Colyseus ids of the processes that are alive, however new. Refuses while this one is cut off from them. */
  processes(): Promise<string[]>;
  /** Call once the server listens. */
  join(bind: string, port: number): Promise<void>;
  /** Tells of each process that joins, and how many there then are. */
  onNewcomer(welcome: (processId: string, processes: number) => void): void;
  /** Makes a key another process's, unless a third has taken it. */
  give(key: string, processId: string): Promise<void>;
  /** Takes no more keys: requests wait for `leave`, and then go to another process. Gives what to tell players. */
  drain(): Refusal;
  /** Gives up every key. Returns the processes that go on. */
  leave(): Promise<string[]>;
  close(): Promise<void>;
}

/** A process on its own, which has every key. */
export async function alone(): Promise<Cluster> {
  await startLocalMatchmaker();
  const pass: RequestHandler = (_request, _response, next) => next();
  return {
    at: () => pass,
    route: () => Promise.resolve(true),
    hold: () => Promise.resolve(() => {}),
    recognisePeers: pass,
    tunnel: () => Promise.resolve(false),
    processes: () => Promise.resolve([ownProcessId()]),
    join: () => Promise.resolve(),
    onNewcomer() {},
    give: () => Promise.resolve(),
    drain: () => refusal("unavailable", "The host is stopping. Every move is saved.", 2),
    leave: () => Promise.resolve([]),
    close: () => stopMatchmaker(),
  };
}
