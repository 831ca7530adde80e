import { WebSocket } from "ws";

/** A socket is read for 2,000 messages a second. That is four times the rate at which a flood closes it. */
const MS_A_MESSAGE = 0.5;
/** A long message counts as one more for each of these. */
const BYTES_A_MESSAGE = 256;
const BURST_MS = 4;

/**
 * A socket that stops reading while its client sends too fast, so that the flood waits in the client's own
 * buffers. It emits what arrives as `frame`: Colyseus, which listens for `message`, hears only what is passed on.
 */
export class PacedSocket extends WebSocket {
  /** When all that has been read will have been paid for. */
  #paidAt = 0;

  override emit(event: string, ...args: unknown[]): boolean {
    if (event === "message" || event === "ping" || event === "pong") this.#charge(args[0] as Buffer);
    return super.emit(event === "message" ? "frame" : event, ...args);
  }

  passOn(frame: Buffer): void {
    super.emit("message", frame, true);
  }

  #charge({ length }: Buffer): void {
    const now = performance.now();
    this.#paidAt = Math.max(this.#paidAt, now) + (1 + length / BYTES_A_MESSAGE) * MS_A_MESSAGE;
    if (this.isPaused || this.#paidAt < now + BURST_MS) return;
    this.pause();
    this.#resumeWhenPaid();
  }

  /** What had been read already still arrives, and adds to the debt. */
  #resumeWhenPaid(): void {
    const debt = this.#paidAt - performance.now();
    if (debt > 0) setTimeout(() => this.#resumeWhenPaid(), debt).unref();
    else this.resume();
  }
}
