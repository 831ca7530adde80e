import type { Viewer } from "../../shared/core/game.ts";
import type { RoomFacts } from "../../shared/core/protocol.ts";
import { NONCE_BYTES } from "../../shared/core/seed.ts";
import type { Witness } from "../../shared/core/verify.ts";
import { randomHex } from "./random-hex.ts";

/** A page's part in a fair match: it adds a nonce to the seed, and keeps what it saw to hold the replay against. */
export class LiveWitness {
  readonly seen: Pick<Witness, "commitment" | "nonce" | "events"> = {
    commitment: "",
    nonce: null,
    events: [],
  };
  #match = "";
  #nonce: string | null = null;
  #isNonceSent = false;

  /** The commitment that counts is the first one seen. */
  note({ match, commitment, seats }: RoomFacts, own: Viewer): void {
    if (match !== this.#match) {
      this.#match = match;
      this.#nonce = null;
      this.#isNonceSent = false;
      Object.assign(this.seen, { commitment, nonce: null });
    }
    if (seats.some(({ seat, ready }) => seat === own && ready)) this.seen.nonce = this.#nonce;
  }

  /**
   * The nonce, if it is to be sent now. `facts` have been noted, so it follows the commitment, and the host
   * could not choose its secret to suit it.
   */
  nonceToSend({ phase, seats }: RoomFacts, own: Viewer): string | null {
    const isWanted = phase === "lobby" && seats.some(({ seat, ready }) => seat === own && ready === false);
    if (!isWanted || this.#isNonceSent) return null;
    this.#isNonceSent = true;
    return (this.#nonce ??= randomHex(NONCE_BYTES));
  }

  /** What was sent on an earlier link may not have arrived. */
  reconnected(): void {
    this.#isNonceSent = false;
  }
}
