import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A link on loopback that can be slow, or go silent and later deliver all that it held, as Wi-Fi does. */
export class BadLink implements Disposable {
  /** Each way, with up to half as much again as jitter. */
  delayMs = 0;
  /** Each way, for each connection. */
  bytesPerSecond = Infinity;
  #silence: PromiseWithResolvers<void> | null = null;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ allowHalfOpen: true });

  async open(port: number): Promise<string> {
    this.#server.on("connection", (near) => {
      const far = connect({ port, host: "127.0.0.1", allowHalfOpen: true });
      this.#carry(near, far);
      this.#carry(far, near);
    });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/`;
  }

  fallSilent(): void {
    this.#silence = Promise.withResolvers();
  }

  mend(): void {
    this.#silence?.resolve();
  }

  /** Loses what is on its way, and both ends know at once. */
  reset(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  [Symbol.dispose](): void {
    this.reset();
    this.#server.close();
  }

  #carry(from: Socket, to: Socket): void {
    let [queue, freeAt] = [Promise.resolve(), 0];
    const later = (bytes: number, deliver: () => void): void => {
      const now = performance.now();
      freeAt = Math.max(freeAt, now) + (bytes * 1000) / this.bytesPerSecond;
      const due = sleep(freeAt - now + this.delayMs * (1 + Math.random() / 2));
      queue = queue
        .then(() => due)
        .then(() => this.#silence?.promise)
        .then(deliver);
    };
    this.#sockets.add(from.setNoDelay().on("error", () => {}));
    from.on("data", (bytes) => later(bytes.length, () => to.write(bytes)));
    from.on("end", () => later(0, () => to.end()));
    from.on("close", () => {
      this.#sockets.delete(from);
      later(0, () => to.destroySoon());
    });
  }
}
