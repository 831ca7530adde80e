import pLimit from "p-limit";
import { Piscina } from "piscina";
import { Failure, messageOf } from "../base/failure.ts";
import { BACKGROUND_NICENESS, workerFile } from "../base/threads.ts";
import { appendingOf } from "./journal.ts";
import { bindQueries } from "./queries.ts";
import type { StoreCall } from "./sqlite-worker.ts";
import { hasOnlyEntries, type Store } from "./store.ts";

const IDLE_READER_MS = 60_000;

function threadWith(options: ConstructorParameters<typeof Piscina>[0]): Piscina {
  const filename = workerFile("sqlite-worker", import.meta.url).href;
  const thread = new Piscina({
    filename,
    maxThreads: 1,
    atomics: "disabled",
    recordTiming: false,
    ...options,
  });
  // A thread that fails also fails its tasks. Unheard, this would end the process.
  return thread.on("error", () => {});
}

/**
 * A list that is sent or answered is emptied afterwards. V8 holds a finished task until its next full collection,
 * in the old tables of the pool's Map, and copying a long replay's lines meanwhile stops every room for 10 to 30 ms.
 */
async function run<T>(thread: Piscina, name: string, argument: unknown): Promise<T> {
  const answer: unknown = await thread.run(argument, { name }).catch((error: unknown) => {
    throw new Failure(messageOf(error));
  });
  if (Array.isArray(argument)) argument.length = 0;
  return (Array.isArray(answer) ? answer.splice(0) : answer) as T;
}

/** The SQLite store in a data folder. Throws a `Failure` that names what is wrong with the folder. */
export async function openSqliteStore(folder: string): Promise<Store> {
  const writer = threadWith({ minThreads: 1, concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER });
  const reader = threadWith({
    minThreads: 0,
    idleTimeout: IDLE_READER_MS,
    niceIncrement: BACKGROUND_NICENESS,
  });
  const stop = (): Promise<unknown> => Promise.all([reader.destroy(), writer.destroy()]);
  const remote =
    (method: string, url?: string) =>
    <T>(...args: unknown[]): Promise<T> =>
      run(writer, "default", { url, method, args } satisfies StoreCall);
  /** The writer takes its calls in order. With these going one at a time, a commit waits for no more than one. */
  const inTurn = pLimit(1);
  const query =
    (method: string, url: string, isLongRead: boolean) =>
    (...args: unknown[]): Promise<unknown> =>
      isLongRead ? run(reader, "read", { folder, url, method, args }) : inTurn(remote(method, url), ...args);

  await run(writer, "open", folder).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return {
    createRoom: remote("createRoom"),
    claimRoom: remote("claimRoom"),
    readRoom: remote("readRoom"),
    readMatch: remote("readMatch"),
    readEntries: remote("readEntries"),
    // Most replays end with their first piece, and are not worth starting the reader for.
    readReplayLines: (match, after, most) =>
      after === 0
        ? remote("readReplayLines")(match, after, most)
        : run(reader, "readOn", { folder, match, after, most }),
    lastSeq: remote("lastSeq"),
    readCheckpoint: remote("readCheckpoint"),
    putCheckpoint: remote("putCheckpoint"),
    readSaves: remote("readSaves"),
    noteTimes: remote("noteTimes"),
    takeToPack: remote("takeToPack"),
    packPage: remote("packPage"),
    tryWriting: remote("tryWriting"),
    size: remote("size"),
    // Objects are slow to cross to the thread, so they go as arrays or as one string.
    commit: (writes) =>
      writes.every(hasOnlyEntries)
        ? run(writer, "append", writes.map(appendingOf))
        : run(writer, "commit", JSON.stringify(writes)),
    queries: (set) => bindQueries(set, (_query, name) => query(name, set.url, set.longReads.includes(name))),
    async close() {
      // The last connection to close folds the write-ahead log into the file, if it is one that can write.
      await reader.destroy();
      await inTurn(remote("close")).finally(stop);
    },
  };
}
