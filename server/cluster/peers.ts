import { Agent, type IncomingHttpHeaders, type IncomingMessage, request as send } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { urlToHttpOptions } from "node:url";
import type { Request, RequestHandler, Response } from "express";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { isSecret } from "../base/secret.ts";
import type { Member } from "./ledger.ts";

const SECRET = "parea-peer";
const HOPS = "parea-hops";
const CLIENT = "parea-client";
const PROTOCOL = "parea-protocol";
/** A key can change hands while a request is on its way, and a process that is stopping passes everything on. */
const MOST_HOPS = 3;
const FOR_ONE_HOP = /^(?:connection|keep-alive|transfer-encoding|upgrade|te|expect|x-forwarded-.*)$/;

export function changingHands(): Refusal {
  return refusal("unavailable", "The server is moving this to another process.", 1);
}

/** Carries requests and sockets to the other processes. */
export class Peers {
  readonly #secret: string;
  readonly #agent = new Agent({ keepAlive: true, timeout: 4000 });
  /** What is under way, and to which process. */
  readonly #open = new Map<{ destroy(): void }, string>();

  constructor(secret: string) {
    this.#secret = secret;
  }

  readonly recognise: RequestHandler = (request, _response, next) => {
    const shown = request.get(SECRET);
    if (shown === undefined) {
      delete request.headers[HOPS];
      return next();
    }
    // It may be meant for the process that had this address before.
    if (!isSecret(shown, this.#secret)) throw changingHands();
    Object.defineProperties(request, {
      ip: { value: request.get(CLIENT) },
      protocol: { value: request.get(PROTOCOL) },
    });
    next();
  };

  /** Lets the other process answer. Gives the error, with the request untouched, if it took no connection. */
  forward(request: Request, response: Response, to: Member): Promise<Error | null> {
    if (response.destroyed) return Promise.resolve(null);
    const hops = Number(request.get(HOPS) ?? 0) + 1;
    if (hops > MOST_HOPS) throw changingHands();
    const headers = {
      ...endToEnd(request.headers),
      [SECRET]: to.secret,
      [HOPS]: String(hops),
      [CLIENT]: request.ip ?? "",
      [PROTOCOL]: request.protocol,
    } as IncomingHttpHeaders;
    // A body parser may have come first.
    const parsed = request.readableEnded ? JSON.stringify(request.body ?? {}) : undefined;
    if (parsed)
      Object.assign(headers, {
        "content-length": String(Buffer.byteLength(parsed)),
        "content-encoding": "identity",
      });
    else if (request.get("Transfer-Encoding")) headers["transfer-encoding"] = "chunked";

    return new Promise((resolve, reject) => {
      const path = request.originalUrl;
      const onward = send(to.url, { method: request.method, path, headers, agent: this.#agent });
      const abandon = (): void => void onward.destroy();
      let isSent = false;
      const sendBody = (): void => {
        isSent = true;
        if (parsed) onward.end(parsed);
        else request.pipe(onward);
      };
      this.#open.set(onward, to.processId);
      response.once("close", abandon);
      onward.on("socket", (socket) => (socket.connecting ? socket.once("connect", sendBody) : sendBody()));
      onward.on("error", (error) => (isSent ? reject(changingHands()) : resolve(error)));
      onward.on("close", () => {
        this.#open.delete(onward);
        response.off("close", abandon);
      });
      onward.on("response", (reply) => {
        response.writeHead(reply.statusCode ?? 502, endToEnd(reply.headers));
        reply.on("error", () => response.destroy()).pipe(response);
        resolve(null);
      });
    });
  }

  /** Joins a socket that asks for an upgrade to the other process. False if it was passed on before, or has closed. */
  tunnel(request: IncomingMessage, to: Member): boolean {
    if (request.headers[SECRET] !== undefined || request.socket.destroyed) return false;
    const { hostname, port } = urlToHttpOptions(new URL(to.url));
    const far = connect({ host: hostname ?? undefined, port: Number(port ?? 80), noDelay: true });
    const lines = Object.entries({ ...request.headers, [SECRET]: to.secret }).map(
      ([name, value]) => `${name}: ${String(value)}\r\n`,
    );
    far.write(`GET ${request.url} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1");
    this.#open.set(far, to.processId);
    far.on("close", () => this.#open.delete(far));
    pipeline(request.socket, far, request.socket, () => {});
    return true;
  }

  /** A process that is frozen, or whose machine is gone, closes nothing by itself. */
  dropAllBut(living: readonly Member[]): void {
    for (const [connection, processId] of this.#open) {
      if (!living.some((member) => member.processId === processId)) connection.destroy();
    }
  }

  close(): void {
    this.dropAllBut([]);
    this.#agent.destroy();
  }
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !FOR_ONE_HOP.test(name)));
}
