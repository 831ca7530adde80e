import { Piscina } from "piscina";
import { Failure, messageOf } from "../base/failure.ts";
import { workerFile } from "../base/threads.ts";
import { appendingOf } from "./journal.ts";
import { bindQueries } from "./queries.ts";
import type { StoreCall } from "./sqlite-worker.ts";
import { hasOnlyEntries, type Store } from "./store.ts";

/** The SQLite store in a data folder. Throws a `Failure` that names what is wrong with the folder. */
export async function openSqliteStore(folder: string): Promise<Store> {
  const thread = new Piscina({
    filename: workerFile("sqlite-worker", import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    atomics: "disabled",
    recordTiming: false,
    // A thread that fails also fails its tasks. Unheard, this would end the process.
  }).on("error", () => {});
  const run = <T>(name: string, argument: unknown): Promise<T> =>
    thread.run(argument, { name }).catch((error: unknown) => {
      throw new Failure(messageOf(error));
    }) as Promise<T>;
  const remote =
    (method: string, url?: string) =>
    <T>(...args: unknown[]): Promise<T> =>
      run("default", { url, method, args } satisfies StoreCall);

  await run("open", folder).catch(async (error: unknown) => {
    await thread.destroy();
    throw error;
  });
  return {
    createRoom: remote("createRoom"),
    claimRoom: remote("claimRoom"),
    readRoom: remote("readRoom"),
    readMatch: remote("readMatch"),
    readEntries: remote("readEntries"),
    noteTimes: remote("noteTimes"),
    size: remote("size"),
    // Objects are slow to cross to the thread, so they go as arrays or as one string.
    commit: (writes) =>
      writes.every(hasOnlyEntries)
        ? run("append", writes.map(appendingOf))
        : run("commit", JSON.stringify(writes)),
    queries: (set) => bindQueries(set, (_query, name) => remote(name, set.url)),
    close: () => remote("close")<void>().finally(() => thread.destroy()),
  };
}
