import type { RefusalJson } from "../../shared/core/refusal.ts";
import { randomHex } from "./random-hex.ts";

/** The room closes after these, and the action is sent again once it is back. */
const UNTIL_RESUMED = ["storage-failed", "unavailable", "moving"];

export type Unanswered = [id: string, action: unknown][];

/** Actions that have no answer yet. Each keeps its id, so the host applies it once however often it is sent. */
export class Outbox {
  readonly #send: (id: string, action: unknown) => void;
  readonly #keep: (actions: Unanswered) => void;
  readonly #prefix = randomHex(4);
  readonly #waiting = new Map<string, { action: unknown; answer: (result: number | RefusalJson) => void }>();
  #count = 0;

  constructor(send: (id: string, action: unknown) => void, keep: (actions: Unanswered) => void) {
    this.#send = send;
    this.#keep = keep;
  }

  add(action: unknown): Promise<number | RefusalJson> {
    const id = this.#prefix + (this.#count++).toString(36);
    return new Promise((answer) => {
      this.#waiting.set(id, { action, answer });
      this.#send(id, action);
      this.#changed();
    });
  }

  /** Takes on what an earlier page had kept, to be sent with the next `resend`. */
  inherit(actions: Unanswered): void {
    for (const [id, action] of actions) this.#waiting.set(id, { action, answer() {} });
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

  /** What has been kept stays, for the next page in this seat. */
  abandon(why: RefusalJson): void {
    for (const { answer } of this.#waiting.values()) answer(why);
    this.#waiting.clear();
  }

  #answer(id: string, result: number | RefusalJson): void {
    this.#waiting.get(id)?.answer(result);
    this.#waiting.delete(id);
    this.#changed();
  }

  #changed(): void {
    this.#keep(Array.from(this.#waiting, ([id, { action }]) => [id, action]));
  }
}
