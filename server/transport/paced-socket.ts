import { WebSocket } from "ws";

/** A socket is heard for this many messages at a time. That is four times the rate at which a flood closes it. */
const MESSAGES_A_SLICE = 8;
const SLICE_MS = 4;
const UNANSWERED_A_SLICE = 500;
/** A long message counts as one more for each of these. */
const BYTES_A_MESSAGE = 256;
/** The last is among them so that it stays the last. */
const IN_ORDER = new Set<unknown>(["message", "ping", "close"]);

/**
 * One read from the network can hold thousands of messages, and `ws` hands them all over before any other
 * socket is heard. This hands them over a slice at a time, and reads no more while some wait.
 */
export class PacedSocket extends WebSocket {
  /** When all that has been handed over will have been paid for. */
  #paidAt = 0;
  #waiting: [event: string, ...args: unknown[]][] | null = null;

  override emit(event: string, ...args: unknown[]): boolean {
    if (!IN_ORDER.has(event)) return super.emit(event, ...args);
    if (!this.#waiting && (event === "close" || this.#paidAt < performance.now() + SLICE_MS)) {
      return this.#handOver(event, ...args);
    }
    if (!this.#waiting) {
      this.#waiting = [];
      this.pause();
      this.#parseSlowly(true);
      this.#later();
    }
    this.#waiting.push([event, ...args]);
    return true;
  }

  #handOver(event: string, ...args: unknown[]): boolean {
    const data = event === "close" ? undefined : (args[0] as Buffer);
    const cost = (1 + (data?.length ?? 0) / BYTES_A_MESSAGE) * (SLICE_MS / MESSAGES_A_SLICE);
    this.#paidAt = Math.max(this.#paidAt, performance.now()) + cost;

    return super.emit(event, ...args);
  }

  #later(): void {
    setTimeout(() => this.#goOn(), Math.max(1, this.#paidAt - performance.now()));
  }

  #goOn(): void {
    const waiting = this.#waiting ?? [];
    const end = performance.now() + SLICE_MS;
    // What a socket that is no longer open has left waiting is not answered, so it need not wait long.
    const isOver = this.readyState !== this.OPEN;
    let done = 0;
    for (const happening of waiting) {
      if (isOver ? done >= UNANSWERED_A_SLICE : this.#paidAt >= end) break;
      this.#handOver(...happening);
      done++;
    }
    waiting.splice(0, done);
    if (isOver) this.#paidAt = end;
    if (waiting.length > 0) return this.#later();
    this.#waiting = null;
    this.#parseSlowly(false);
    this.resume();
  }

  /** `allowSynchronousEvents: false` for a while. Always to have it would cost each move a turn of the event loop. */
  #parseSlowly(isSlow: boolean): void {
    const { _receiver: receiver } = this as unknown as { _receiver: { _allowSynchronousEvents: boolean } };
    receiver["_allowSynchronousEvents"] = !isSlow;
  }
}
