import type { RefusalJson } from "../../shared/core/refusal.ts";
import { randomHex } from "./random-hex.ts";

/** The room closes after these, and the action is sent again once it is back. */
const UNTIL_RESUMED = ["storage-failed", "unavailable", "moving"];

/** Actions that have no answer yet. Each keeps its id, so the host applies it once however often it is sent. */
export class Outbox {
  readonly #send: (id: string, action: unknown) => void;
  readonly #prefix = randomHex(4);
  readonly #waiting = new Map<string, { action: unknown; answer(result: number | RefusalJson): void }>();
  #count = 0;

  constructor(send: (id: string, action: unknown) => void) {
    this.#send = send;
  }

  add(action: unknown): Promise<number | RefusalJson> {
    const id = this.#prefix + (this.#count++).toString(36);
    return new Promise((answer) => {
      this.#waiting.set(id, { action, answer });
      this.#send(id, action);
    });
  }

  resend(): void {
    for (const [id, { action }] of this.#waiting) this.#send(id, action);
  }

  acknowledged(id: string, seq: number): void {
    this.#answer(id, seq);
  }

  refused(id: string, why: RefusalJson): void {
    if (!UNTIL_RESUMED.includes(why.code)) this.#answer(id, why);
  }

  abandon(why: RefusalJson): void {
    for (const id of this.#waiting.keys()) this.#answer(id, why);
  }

  #answer(id: string, result: number | RefusalJson): void {
    this.#waiting.get(id)?.answer(result);
    this.#waiting.delete(id);
  }
}
