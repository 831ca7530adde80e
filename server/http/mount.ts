// Living in somebody else's HTTP server: taking Parea's requests and sockets, and leaving the rest alone.
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Express } from "express";
import { processOf } from "../transport/sockets.ts";
import type { Upgrade } from "./app.ts";
import type { Route } from "./route.ts";

type Handler = (request: IncomingMessage, response: ServerResponse, next?: () => void) => void;

/** `/api/matches` of `/api/matches/:code`, and `/m` of `/m/:code`. The program may well have an `/api` of its own. */
function stemOf(path: string): string {
  return /^\/(?:api\/)?[^/?]*/.exec(path.toLowerCase() || "/")?.[0] ?? "";
}

/** `others` are the paths that it serves without a route, such as `/assets`. */
export function handlerUnder(
  path: string,
  app: Express,
  routes: readonly Route[],
  others: string[],
): Handler {
  const stems = new Set([...routes.map(({ at }) => at.split(" ")[1] ?? ""), ...others].map(stemOf));
  return (request, response, next) => {
    // Express takes the path that it mounts a handler under off the URL.
    const url = (request as { originalUrl?: string }).originalUrl ?? request.url ?? "";
    const [pathname = ""] = url.split("?");
    const isOurs = `${pathname}/`.startsWith(`${path}/`) && stems.has(stemOf(pathname.slice(path.length)));
    if (next && !isOurs) return next();
    app(Object.assign(request, { url, baseUrl: "" }), response);
  };
}

/**
 * Gives the function that undoes it. Every listener hears an event, and a `WebSocketServer` that was given the
 * server cuts each upgrade that is not its own. So Parea's are taken before they are emitted.
 */
export function takeUpgrades(server: Server, path: string, upgrade: Upgrade): () => void {
  // oxlint-disable-next-line typescript/unbound-method -- It is called on the server, and put back.
  const emit = server.emit as (this: Server, event: string, ...args: unknown[]) => boolean;
  let isTaking = true;
  const emitOthers = (event: string, ...args: unknown[]): boolean => {
    const [request, stream, head] = args as Parameters<Upgrade>;
    const isOurs =
      isTaking && event === "upgrade" && request.url?.startsWith(`${path}/ws/`) && processOf(request);
    if (!isOurs) return emit.call(server, event, ...args);
    upgrade(request, stream, head);
    return true;
  };
  server.emit = emitOthers;
  // Node emits upgrades only to a server that listens for them.
  const cutIfUnheard = (_request: IncomingMessage, stream: Duplex): void => {
    if (server.listenerCount("upgrade") === 1) stream.destroy();
  };
  server.on("upgrade", cutIfUnheard);
  return () => {
    isTaking = false;
    if (server.emit === emitOthers) server.emit = emit;
    server.off("upgrade", cutIfUnheard);
  };
}
