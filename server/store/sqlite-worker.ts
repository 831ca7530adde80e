// Runs the SQLite store on its own thread, so that waiting for the disk never holds up a room.
import { type Appending, readReplayLines } from "./journal.ts";
import type { QuerySet } from "./queries.ts";
import { type SqlBackEnd, SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd, openSqliteReader } from "./sqlite-back-end.ts";
import type { RoomWrite } from "./store.ts";
import type { Db } from "./tables.ts";

/** A method of the store, or of the query set that the module at `url` exports. */
export interface StoreCall {
  url?: string;
  method: string;
  args: unknown[];
}

let backEnd: SqlBackEnd;
let store: SqlStore;
let reader: Db | undefined;
const querySets = new Map<string, object>();

export async function open(folder: string): Promise<void> {
  backEnd = await openSqliteBackEnd(folder);
  store = new SqlStore(backEnd);
}

export function append(appendings: Appending[]): Promise<string[]> {
  return backEnd.append(appendings);
}

export function commit(json: string): Promise<string[]> {
  return store.commit(JSON.parse(json) as RoomWrite[]);
}

/** On another thread than all else here, with a connection of its own. */
export async function read({
  folder,
  url,
  method,
  args,
}: Required<StoreCall> & { folder: string }): Promise<unknown> {
  const { queries } = ((await import(url)) as { default: QuerySet }).default;
  reader ??= openSqliteReader(folder);
  return queries[method]?.(reader, ...(args as never[]));
}

/** On that thread too: the rest of a long replay. */
export function readOn(wish: {
  folder: string;
  match: string;
  after: number;
  most: number;
}): Promise<string[]> {
  reader ??= openSqliteReader(wish.folder);
  return readReplayLines(reader, wish.match, wish.after, wish.most);
}

export default async function call({ url, method, args }: StoreCall): Promise<unknown> {
  if (url && !querySets.has(url))
    querySets.set(url, store.queries(((await import(url)) as { default: QuerySet }).default));
  const owner = url ? (querySets.get(url) as object) : store;
  return Reflect.apply(Reflect.get(owner, method) as () => unknown, owner, args);
}
