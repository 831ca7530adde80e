// Runs the SQLite store on its own thread, so that waiting for the disk never holds up a room.
import { type MessagePort, workerData } from "node:worker_threads";
import { messageOf } from "../failure.ts";
import { SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";
import type { Store } from "./store.ts";

export interface StoreSetup {
  folder: string;
  port: MessagePort;
}

export type StoreCall = [id: number, method: keyof Store | "open", args: unknown[]];
export type StoreReply = [id: number, error: string | null, value?: unknown];

const { folder, port } = workerData as StoreSetup;
let store: Store;

async function perform([, method, args]: StoreCall): Promise<unknown> {
  if (method !== "open") return Reflect.apply(store[method], store, args) as unknown;
  store = new SqlStore(await openSqliteBackEnd(folder));
  return undefined;
}

port.on("message", (call: StoreCall) => {
  perform(call).then(
    (value) => port.postMessage([call[0], null, value] satisfies StoreReply),
    (error: unknown) => port.postMessage([call[0], messageOf(error)] satisfies StoreReply),
  );
});
