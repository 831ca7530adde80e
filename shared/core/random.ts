import { chacha20 } from "@noble/ciphers/chacha.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const WORDS = 0x1_0000_0000;
const BLOCK_BYTES = 64;
const BLOCKS_AT_ONCE = 4;
const ZERO_NONCE = new Uint8Array(12);
const ZEROS = new Uint8Array(BLOCK_BYTES * BLOCKS_AT_ONCE);

/**
 * Chance that a replay can repeat: `below`, `between`, `fraction`, `chance`, `pick`, `sample` and `shuffle`. It is the
 * ChaCha20 key stream of SHA-256(seed, label), read as little-endian 32-bit words.
 */
export class Random {
  readonly #key: Uint8Array;
  readonly #bytes = new Uint8Array(ZEROS.length);
  readonly #words = new DataView(this.#bytes.buffer);
  #offset = ZEROS.length;
  #block = 0;

  constructor(seed: Uint8Array, label: string) {
    this.#key = sha256(concatBytes(seed, utf8ToBytes(label)));
  }

  word(): number {
    if (this.#offset === ZEROS.length) {
      chacha20(this.#key, ZERO_NONCE, ZEROS, this.#bytes, this.#block);
      this.#block += BLOCKS_AT_ONCE;
      this.#offset = 0;
    }
    this.#offset += 4;
    return this.#words.getUint32(this.#offset - 4, true);
  }

  /** A whole number from 0 to `bound - 1`. Words past the last multiple of `bound` would bias it. */
  below(bound: number): number {
    if (!Number.isInteger(bound) || bound < 1 || bound > WORDS) {
      throw new RangeError(`Cannot draw a whole number below ${bound}.`);
    }
    const fair = WORDS - (WORDS % bound);
    for (;;) {
      const word = this.word();
      if (word < fair) return word % bound;
    }
  }

  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + this.below(max - min + 1);
  }

  /** At least 0 and less than 1. */
  fraction(): number {
    return this.word() / WORDS;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** `count` different items in random order, every choice equally likely. */
  sample<T>(items: readonly T[], count: number): T[] {
    const pool = [...items];
    for (let i = 0; i < count; i++) {
      const j = this.between(i, pool.length - 1);
      [pool[i], pool[j]] = [pool[j] as T, pool[i] as T];
    }
    return pool.slice(0, count);
  }

  /** A copy in random order. */
  shuffle<T>(items: readonly T[]): T[] {
    return this.sample(items, items.length);
  }
}

/**
 * A labelled stream depends on the match seed alone, so it starts afresh in each journal entry and gives
 * the same numbers whatever came before. Without a label it is the stream of the entry itself.
 */
export type Streams = (label?: string) => Random;

/** `laterSeed` is for a match that has gone on from a replay. */
export function streams(seed: Uint8Array, seq: number, laterSeed = seed): Streams {
  let opened: Map<string, Random> | undefined;
  return (label) => {
    const name = label === undefined ? `entry:${seq}` : `label:${label}`;
    opened ??= new Map();
    const random = opened.get(name) ?? new Random(label === undefined ? laterSeed : seed, name);
    opened.set(name, random);
    return random;
  };
}
