import type { WebSocket } from "ws";

const PERIOD_MS = 5000;
const GROUPS = 50;
const MISSES_ALLOWED = 3;

/**
 * Pings each socket once a period, and cuts one that has stopped answering. Colyseus would ping them all
 * at once, which with thousands of sockets stops every room for tens of milliseconds. Here they take turns.
 */
export class Heartbeat {
  /** Each socket's pings since its last pong. */
  readonly #groups = Array.from({ length: GROUPS }, () => new Map<WebSocket, number>());
  readonly #timer = setInterval(() => this.#beat(), PERIOD_MS / GROUPS).unref();
  #added = 0;
  #beats = 0;

  add(socket: WebSocket): void {
    const group = this.#groupAt(this.#added++).set(socket, 0);
    socket.on("pong", () => group.has(socket) && group.set(socket, 0));
    socket.on("close", () => group.delete(socket));
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #beat(): void {
    const group = this.#groupAt(this.#beats++);
    for (const [socket, missed] of group) {
      group.set(socket, missed + 1);
      if (missed >= MISSES_ALLOWED) socket.terminate();
      else if (socket.readyState === socket.OPEN) socket.ping();
    }
  }

  #groupAt(turn: number): Map<WebSocket, number> {
    return this.#groups[turn % GROUPS] as Map<WebSocket, number>;
  }
}
