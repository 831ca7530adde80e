// A match that goes on from a moment of a finished one. Its journal begins with a copy of that one's entries.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Move, Seat, SystemInput } from "./game.ts";
import type { Entry } from "./match.ts";
import { matchSeed } from "./seed.ts";

export interface Origin {
  match: string;
  /** The last entry that was copied. */
  seq: number;
  /** The seed that the copied entries begin with, in hex. */
  seed: string;
}

/**
 * Play goes on, with the new match's own seed. The rules are not told. From here the streams without a label are
 * that seed's, so no die can be read off the old replay. Labelled ones and decks stay: they are the position.
 */
export interface FromInput {
  type: "@from";
  seed: string;
}

export function isFromInput(input: Move): input is FromInput {
  return input.type === "@from";
}

/** A replay, or a stored match. */
interface Seeded {
  config: unknown;
  secret: string;
  nonces: readonly (string | { nonce: string })[];
  from?: Origin;
}

function ownSeed({ config, secret, nonces }: Seeded): Uint8Array {
  const inHex = nonces.map((each) => (typeof each === "string" ? each : each.nonce));
  return matchSeed(config, secret, inHex);
}

/** The seed of a match's first entry. */
export function firstSeed(match: Seeded): Uint8Array {
  return match.from ? hexToBytes(match.from.seed) : ownSeed(match);
}

export function fromInput(match: Seeded): FromInput {
  return { type: "@from", seed: bytesToHex(ownSeed(match)) };
}

/** Holds a journal, entry by entry, to taking up its own seed before anybody moves, and only then. */
export class OriginCheck {
  readonly #copied: number;
  /** The seed that is still to come. */
  #awaited: string | undefined;

  constructor(match: Seeded) {
    this.#copied = match.from?.seq ?? 0;
    this.#awaited = match.from && fromInput(match).seed;
  }

  get isWaiting(): boolean {
    return this.#awaited !== undefined;
  }

  accepts({ seq, input }: Pick<Entry, "seq" | "input">): boolean {
    if (seq <= this.#copied) return true;
    if (!this.isWaiting) return !isFromInput(input);
    if (!isFromInput(input)) return input.type === "@join" || input.type === "@leave";
    if (input.seed !== this.#awaited) return false;
    this.#awaited = undefined;
    return true;
  }
}

/** A seat, as the rules were told of it. */
export interface OldSeat {
  seat: Seat;
  isBot: boolean;
  choice?: unknown;
}

/** Follows who is in a match, entry by entry. */
export class Sitting {
  /** With those who have left. */
  readonly everyone = new Set<Seat>();
  readonly #seats = new Map<Seat, OldSeat>();

  get seats(): OldSeat[] {
    return [...this.#seats.values()].sort((a, b) => a.seat - b.seat);
  }

  note(entry: Entry): void {
    const input = entry.input as SystemInput;
    if (input.type === "@start")
      for (const seat of input.seats) this.#sit(seat, input.bots?.includes(seat), input.choices?.[seat]);
    if (entry.seat === null) return;
    if (input.type === "@join") this.#sit(entry.seat, input.bot, input.choice);
    if (input.type === "@leave") this.#seats.delete(entry.seat);
  }

  #sit(seat: Seat, isBot: boolean | undefined, choice: unknown): void {
    this.everyone.add(seat);
    this.#seats.set(seat, { seat, isBot: isBot ?? false, choice });
  }
}
