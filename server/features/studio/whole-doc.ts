import * as Y from "yjs";
import { Refusal, refusal } from "../../../shared/core/refusal.ts";

/**
 * A Yjs document that takes an update whole or not at all. By itself Yjs keeps the part before a fault,
 * and holds on without bound to what follows an edit that it has not seen.
 */
export class WholeDoc {
  #doc = new Y.Doc();
  /** What makes it again. */
  #history: Uint8Array[] = [];

  /** Another object after a refused update. */
  get current(): Y.Doc {
    return this.#doc;
  }

  /** All that it has, as one update. */
  fold(): Uint8Array {
    const state = Y.encodeStateAsUpdate(this.#doc);
    this.#history = [state];
    return state;
  }

  /** Gives what has changed, as an update. */
  change(work: (doc: Y.Doc) => void): Uint8Array | null {
    const doc = this.#doc;
    const updates: Uint8Array[] = [];
    const note = (update: Uint8Array): void => void updates.push(update);
    doc.on("update", note);
    try {
      work(doc);
    } catch (error) {
      this.#doc = new Y.Doc();
      for (const update of this.#history) Y.applyUpdate(this.#doc, update);
      throw error;
    } finally {
      doc.off("update", note);
    }
    if (updates.length === 0) return null;
    const news = Y.mergeUpdates(updates);
    this.#history.push(news);
    return news;
  }

  /** Takes updates that were kept earlier. A part that still waits for an unseen edit is dropped. */
  restore(updates: readonly Uint8Array[]): Uint8Array | null {
    return this.change((doc) => {
      for (const update of updates) Y.applyUpdate(doc, update);
      doc.store.pendingStructs = doc.store.pendingDs = null;
    });
  }

  /** Takes an editor's update, or refuses it. */
  merge(update: Uint8Array): Uint8Array | null {
    return unlessMalformed(() => {
      // Most faults show here, where there is nothing to undo.
      Y.decodeUpdate(update);
      return this.change((doc) => {
        Y.applyUpdate(doc, update);
        if (doc.store.pendingStructs || doc.store.pendingDs)
          throw refusal(
            "unavailable",
            "That update follows edits that the host lacks. Connect again, and send those too.",
            1,
          );
      });
    });
  }

  /** What somebody with this state vector lacks. */
  since(vector: Uint8Array): Uint8Array {
    return unlessMalformed(() => Y.encodeStateAsUpdate(this.#doc, vector));
  }
}

/** Counts them without holding them in memory. */
export function valuesIn(update: Uint8Array): number {
  const { from, to } = unlessMalformed(() => Y.parseUpdateMeta(update));
  return [...to].reduce((sum, [client, clock]) => sum + clock - (from.get(client) ?? 0), 0);
}

function unlessMalformed<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : refusal("bad-request", "That is not a Yjs update or state vector.");
  }
}
