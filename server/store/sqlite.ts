import { MessageChannel, Worker } from "node:worker_threads";
import { Failure } from "../base/failure.ts";
import { workerFile } from "../base/threads.ts";
import { appendingOf } from "./journal.ts";
import type { QuerySet } from "./queries.ts";
import type { StoreCall, StoreReply, StoreSetup } from "./sqlite-worker.ts";
import { hasOnlyEntries, type Store } from "./store.ts";

/** The SQLite store in a data folder. Throws a `Failure` that names what is wrong with the folder. */
export async function openSqliteStore(folder: string): Promise<Store> {
  // A channel of its own: under `node --watch`, Node sends messages of its own on the worker's.
  const { port1: port, port2 } = new MessageChannel();
  const workerData: StoreSetup = { folder, port: port2 };
  const worker = new Worker(workerFile("sqlite-worker", import.meta.url), {
    workerData,
    transferList: [port2],
  });
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let calls = 0;
  let ended: Error | null = null;

  const end = (error: Error): void => {
    ended ??= error;
    for (const reply of waiting.values()) reply.reject(ended);
    waiting.clear();
  };
  worker.on("error", end);
  worker.on("exit", () => end(new Failure("The store is closed.")));
  port.on("message", ([id, error, value]: StoreReply) => {
    if (error === null) waiting.get(id)?.resolve(value);
    else waiting.get(id)?.reject(new Failure(error));
    waiting.delete(id);
  });

  function call<T>(method: StoreCall[1], ...args: unknown[]): Promise<T> {
    if (ended) return Promise.reject(ended);
    const reply = Promise.withResolvers<unknown>();
    waiting.set(++calls, reply);
    port.postMessage([calls, method, args] satisfies StoreCall);
    return reply.promise as Promise<T>;
  }

  function queries<Queries>({ url }: QuerySet<Queries>): Queries {
    const get =
      (_: object, method: string) =>
      (...args: unknown[]): Promise<unknown> =>
        call("queries", url, method, ...args);
    return new Proxy({}, { get }) as Queries;
  }

  try {
    await call("open");
  } catch (error) {
    await worker.terminate();
    throw error;
  }
  return {
    queries,
    createRoom: (room, match) => call("createRoom", room, match),
    claimRoom: (code) => call("claimRoom", code),
    readRoom: (code) => call("readRoom", code),
    readMatch: (id) => call("readMatch", id),
    readEntries: (match, after, most) => call("readEntries", match, after, most),
    // Objects are slow to cross to the thread, so they go as arrays or as one string.
    commit: (writes) =>
      writes.every(hasOnlyEntries)
        ? call("append", ...writes.map(appendingOf))
        : call("commit", JSON.stringify(writes)),
    size: () => call("size"),
    close: () => call<void>("close").finally(() => worker.terminate()),
  };
}
