// Runs the SQLite store on its own thread, so that waiting for the disk never holds up a room.
import { type MessagePort, workerData } from "node:worker_threads";
import { messageOf } from "../base/failure.ts";
import type { Appending } from "./journal.ts";
import type { QuerySet } from "./queries.ts";
import { type SqlBackEnd, SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";
import type { RoomWrite, Store } from "./store.ts";

export interface StoreSetup {
  folder: string;
  port: MessagePort;
}

export type StoreCall = [id: number, method: keyof Store | "open" | "append", args: unknown[]];
export type StoreReply = [id: number, error: string | null, value?: unknown];

const { folder, port } = workerData as StoreSetup;
let backEnd: SqlBackEnd;
let store: Store;
const querySets = new Map<string, Promise<object>>();

function invoke(owner: object, method: string, args: unknown[]): unknown {
  return Reflect.apply(Reflect.get(owner, method) as () => unknown, owner, args);
}

async function query(url: string, method: string, ...args: unknown[]): Promise<unknown> {
  const queries =
    querySets.get(url) ??
    import(url).then((module: { default: QuerySet<object> }) => store.queries(module.default));
  querySets.set(url, queries);
  return invoke(await queries, method, args);
}

async function perform([, method, args]: StoreCall): Promise<unknown> {
  switch (method) {
    case "open":
      backEnd = await openSqliteBackEnd(folder);
      store = new SqlStore(backEnd);
      return;
    case "append":
      return backEnd.append(args as Appending[]);
    case "commit":
      return store.commit(JSON.parse(args[0] as string) as RoomWrite[]);
    case "queries":
      return query(...(args as Parameters<typeof query>));
    default:
      return invoke(store, method, args);
  }
}

port.on("message", (call: StoreCall) => {
  perform(call).then(
    (value) => port.postMessage([call[0], null, value] satisfies StoreReply),
    (error: unknown) => port.postMessage([call[0], messageOf(error)] satisfies StoreReply),
  );
});
