// Drafts in IndexedDB, as a row for each update, so that two tabs can add to one without harm.
import { signal } from "@preact/signals";
import * as Y from "yjs";
import type { Copy, Shelf } from "./session.ts";

const [UPDATES, UNSENT] = ["updates", "unsent"];

interface Row {
  thing: string;
  lineage: string;
  update: Uint8Array;
}

/** Whether this browser has failed to keep an edit. */
export const isShelfBroken = signal(false);

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

let opening: Promise<IDBDatabase> | undefined;

async function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open(`parea.studio ${new URL(document.baseURI).pathname}`, 1);
  request.onupgradeneeded = () => {
    for (const name of [UPDATES, UNSENT])
      request.result.createObjectStore(name, { autoIncrement: true }).createIndex("thing", "thing");
  };
  return resultOf(request);
}

export function shelfFor(thing: string): Shelf {
  let database: IDBDatabase | undefined;
  /** Each tab leaves its own mark, so that one which is online does not answer for one which is not. */
  const ownMark = `${thing} ${Math.random()}`;
  let marks: IDBValidKey[] = [];

  const write = (work: (updates: IDBObjectStore, unsent: IDBObjectStore) => void): void => {
    try {
      const transaction = (database as IDBDatabase).transaction([UPDATES, UNSENT], "readwrite");
      transaction.onabort = () => (isShelfBroken.value = true);
      work(transaction.objectStore(UPDATES), transaction.objectStore(UNSENT));
      // At once, since the page may be about to go.
      transaction.commit();
    } catch {
      isShelfBroken.value = true;
    }
  };

  /** Takes the thing's rows out, and puts back one that says the same, if it is to be kept. */
  async function fold(keeps: boolean): Promise<Copy | null> {
    database = await (opening ??= openDatabase());
    const transaction = database.transaction([UPDATES, UNSENT], "readwrite");
    const [updates, unsent] = [transaction.objectStore(UPDATES), transaction.objectStore(UNSENT)];
    const [rows, keys, found] = await Promise.all([
      resultOf(updates.index("thing").getAll(thing) as IDBRequest<Row[]>),
      resultOf(updates.index("thing").getAllKeys(thing)),
      resultOf(unsent.index("thing").getAllKeys(thing)),
    ]);
    marks = keeps ? found : [];
    for (const key of keys) updates.delete(key);
    if (!keeps) for (const key of found) unsent.delete(key);
    const lineage = rows.at(-1)?.lineage;
    if (!keeps || lineage === undefined) return null;
    // Through a document, which drops what has been painted over.
    const doc = new Y.Doc();
    doc.transact(() => rows.forEach((row) => row.lineage === lineage && Y.applyUpdate(doc, row.update)));
    const update = Y.encodeStateAsUpdate(doc);
    updates.add({ thing, lineage, update } satisfies Row);
    return { lineage, updates: [update], hasUnsent: found.length > 0 };
  }

  const failed = (): null => {
    isShelfBroken.value = true;
    return null;
  };
  return {
    load: () => fold(true).catch(failed),
    clear: async () => {
      await fold(false).catch(failed);
    },
    add(lineage, update, isOwn) {
      write((updates, unsent) => {
        updates.add({ thing, lineage, update } satisfies Row);
        if (!isOwn || marks.includes(ownMark)) return;
        unsent.put({ thing }, ownMark);
        marks.push(ownMark);
      });
    },
    sent() {
      if (marks.length > 0) write((_, unsent) => marks.splice(0).forEach((mark) => unsent.delete(mark)));
    },
  };
}
