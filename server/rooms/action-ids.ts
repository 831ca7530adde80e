import { hash } from "node:crypto";
import type { Seat } from "../../shared/core/game.ts";

/** A seat, or a spectator as the rules know them. */
export type Actor = Seat | string;

const HASH_BYTES = 8;
const RECORD_BYTES = HASH_BYTES + 4;
/** Of one actor. Sealing more at once would be felt in other rooms. */
const MOST_RECENT = 2000;

function hashOf(actor: Actor, id: string): Buffer {
  return hash("sha256", JSON.stringify([actor, id]), "buffer").subarray(0, HASH_BYTES);
}

/** The ids of the actions that a match has taken, and the place of each in its journal. */
export class ActionIds {
  /** The earlier ones, as a hash and a place each, so that loading them from a checkpoint is no work. */
  #sealed: Buffer;
  readonly #recent = new Map<Actor, Map<string, number>>();

  constructor(sealed: Uint8Array = new Uint8Array()) {
    this.#sealed = Buffer.from(sealed.buffer, sealed.byteOffset, sealed.length);
  }

  seqOf(actor: Actor, id: string): number | undefined {
    const recent = this.#recent.get(actor)?.get(id);
    if (recent !== undefined || this.#sealed.length === 0) return recent;
    const at = this.#sealed.indexOf(hashOf(actor, id));
    return at % RECORD_BYTES === 0 ? this.#sealed.readUInt32LE(at + HASH_BYTES) : undefined;
  }

  add(actor: Actor, id: string, seq: number): void {
    const ids = this.#recent.get(actor) ?? new Map<string, number>();
    this.#recent.set(actor, ids.set(id, seq));
    if (ids.size >= MOST_RECENT) this.seal();
  }

  /** All of them, in the form that the constructor takes. */
  seal(): Buffer {
    const records = [this.#sealed];
    for (const [actor, ids] of this.#recent) {
      for (const [id, seq] of ids) {
        const record = Buffer.concat([hashOf(actor, id)], RECORD_BYTES);
        record.writeUInt32LE(seq, HASH_BYTES);
        records.push(record);
      }
    }
    this.#recent.clear();
    return (this.#sealed = Buffer.concat(records));
  }
}
