import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { Failure, messageOf } from "../base/failure.ts";

/** How long the last answers and goodbyes get to leave before their connections are cut. */
const FAREWELL_MS = 1000;
/** Longer than clients and proxies keep an idle connection, so that none sends a request into one that is closing. */
const KEEP_ALIVE_MS = 65_000;

/** Node's HTTP server, with errors in an operator's words and a gentle end. */
export class Listening {
  readonly server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    // Any other offer, such as Java's and curl's of HTTP/2, is passed over, and its request is answered as usual.
    shouldUpgradeCallback: ({ headers }) => headers.upgrade?.toLowerCase() === "websocket",
  });
  readonly #log: Logger;
  #drained: Promise<unknown> | undefined;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Gives the port that it took. */
  async listen(port: number, bind: string): Promise<number> {
    try {
      await once(this.server.listen({ port, host: bind, backlog: 4096 }), "listening");
    } catch (error) {
      const reasons: Record<string, string> = {
        EADDRINUSE: `Port ${port} is taken by another program. Stop that one, or choose a port with --port.`,
        EACCES: `This user may not listen on port ${port}. Choose one above 1023 with --port.`,
        EADDRNOTAVAIL: `${bind} is not an address of this machine. Check --bind.`,
        ERR_SOCKET_BAD_PORT: "A port is 0 to 65535.",
      };
      const { code = "" } = error as NodeJS.ErrnoException;
      throw new Failure(reasons[code] ?? `Cannot listen on ${bind}, port ${port}: ${messageOf(error)}`);
    }
    this.server.on("error", (error) => this.#log.error({ err: error }, "the listener failed"));
    return (this.server.address() as AddressInfo).port;
  }

  /** Takes no new connection. */
  stop(): void {
    this.#drained ??= new Promise((resolve) => this.server.close(resolve));
  }

  async close(): Promise<void> {
    this.stop();
    this.server.closeIdleConnections();
    await Promise.race([this.#drained, sleep(FAREWELL_MS, undefined, { ref: false })]);
    this.server.closeAllConnections();
  }
}
