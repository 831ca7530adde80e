// Each seat's page is served under a path of its own. That gives it its own storage, and a link that can be made bad.
import type { IncomingMessage } from "node:http";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import type { LinkState } from "../../../shared/features/workbench/protocol.ts";
import { isLoopback } from "../../base/network/addresses.ts";

const SEAT_PATH = /^\/dev\/seat\/(\w{1,12})(?=\/)/;
const GOOD: LinkState = { isDropped: false, delayMs: 0 };

export function isFromThisMachine({ socket, headers }: IncomingMessage): boolean {
  return isLoopback(socket.remoteAddress ?? "") && !headers["x-forwarded-for"] && !headers.forwarded;
}

export class Links {
  readonly #states = new Map<string, LinkState>();
  readonly #sockets = new Map<Duplex, string>();

  set(name: string, state: LinkState): void {
    this.#states.set(name, state);
    if (state.isDropped) for (const [socket, of] of this.#sockets) if (of === name) socket.destroy();
  }

  /** Takes a seat's path off a request, and passes it on as that seat's link would. */
  carry(request: IncomingMessage, next: () => void): void {
    const name = takeSeatPath(request);
    const { isDropped, delayMs } =
      (name && request.url?.startsWith("/api/") && this.#states.get(name)) || GOOD;
    if (isDropped) request.socket.destroy();
    else if (delayMs > 0) setTimeout(next, delayMs);
    else next();
  }

  /** The same for a socket, which it joins to a new one to this same server. False if it is no seat's. */
  relay(request: IncomingMessage, near: Duplex): boolean {
    const name = takeSeatPath(request);
    if (name === undefined) return false;
    const state = (): LinkState => this.#states.get(name) ?? GOOD;
    const far = connect({
      host: request.socket.localAddress,
      port: request.socket.localPort ?? 0,
      noDelay: true,
    });
    const lines = Object.entries(request.headers).map(([header, value]) => `${header}: ${String(value)}\r\n`);
    far.write(`GET ${request.url} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const)
      pipeLate(from, to, () => state().delayMs / 2);
    this.#sockets.set(
      near.on("close", () => this.#sockets.delete(near)),
      name,
    );
    if (state().isDropped) near.destroy();
    return true;
  }

  close(): void {
    for (const socket of this.#sockets.keys()) socket.destroy();
  }
}

function takeSeatPath(request: IncomingMessage): string | undefined {
  const [path = "", name] = (isFromThisMachine(request) && SEAT_PATH.exec(request.url ?? "")) || [];
  request.url = request.url?.slice(path.length);
  return name;
}

/** In order, also when the delay changes. */
function pipeLate(from: Duplex, to: Duplex, delayMs: () => number): void {
  let sent: Promise<unknown> = Promise.resolve();
  function later(send: () => void): void {
    const due = new Promise((resolve) => setTimeout(resolve, delayMs()));
    sent = Promise.all([sent, due]).then(send);
  }
  from.on("data", (bytes: Buffer) => later(() => to.write(bytes)));
  from.on("close", () => later(() => to.destroy()));
  from.on("error", () => {});
}
