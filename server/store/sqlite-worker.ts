// Runs the SQLite store on its own thread, so that waiting for the disk never holds up a room.
import { type MessagePort, workerData } from "node:worker_threads";
import { messageOf } from "../base/failure.ts";
import type { Appending } from "./journal.ts";
import { type SqlBackEnd, SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";
import type { RoomWrite, Store } from "./store.ts";

export interface StoreSetup {
  folder: string;
  port: MessagePort;
}

/** The method is the store's own, or a section's: `places.read`. */
export type StoreCall = [
  id: number,
  method: keyof Store | `${keyof Store}.${string}` | "open" | "append",
  args: unknown[],
];
export type StoreReply = [id: number, error: string | null, value?: unknown];

const { folder, port } = workerData as StoreSetup;
let backEnd: SqlBackEnd;
let store: Store;

async function perform([, method, args]: StoreCall): Promise<unknown> {
  if (method === "append") return backEnd.append(args as Appending[]);
  if (method === "open") return void (store = new SqlStore((backEnd = await openSqliteBackEnd(folder))));
  if (method === "commit") return store.commit(JSON.parse(args[0] as string) as RoomWrite[]);
  const [name, inner] = method.split(".") as [keyof Store, string?];
  const owner = inner === undefined ? store : store[name];
  return Reflect.apply(Reflect.get(owner, inner ?? name) as () => unknown, owner, args) as unknown;
}

port.on("message", (call: StoreCall) => {
  perform(call).then(
    (value) => port.postMessage([call[0], null, value] satisfies StoreReply),
    (error: unknown) => port.postMessage([call[0], messageOf(error)] satisfies StoreReply),
  );
});
