import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { ErrorRequestHandler, Request } from "express";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import { asRefusal } from "../rooms/errors.ts";
import type { Services } from "../rooms/services.ts";

export function bodyTooLarge(bytes: number, what = "A request body"): Refusal {
  return refusal("too-large", `${what} can have at most ${bytes} bytes.`);
}

export function nothingAt({ method, baseUrl, path }: Request): Refusal {
  return refusal("not-found", `There is nothing at ${method} ${excerpt(baseUrl + path, 100)}.`);
}

/** What became of sending a file. A range or a condition that it does not meet keeps its own status. */
export function fileRefusal(error: unknown, request: Request): unknown {
  const { status } = error as { status?: number };
  return status === 412 || status === 416 ? error : nothingAt(request);
}

/** Whether a browser is opening this as a page. */
export function isForPerson(request: Request): boolean {
  const isForPrograms = /^\/(?:api|admin|healthz)(?:\/|$)/i.test(request.path);
  return request.method === "GET" && !isForPrograms && request.accepts(["json", "html"]) === "html";
}

/** Every error leaves as `{error: {code, message}}`, or for a person as its message. */
export function answerErrors({ log }: Services): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    const why = fromExpress(error) ?? asRefusal(error, log);
    if (response.headersSent) return void response.destroy();
    // A file that was refused has left its headers.
    response.set("Cache-Control", "no-store").removeHeader("Content-Encoding");
    if (why.retryAfter !== undefined) response.set("Retry-After", String(why.retryAfter));
    if (why.status === 401 && !response.hasHeader("WWW-Authenticate"))
      response.set("WWW-Authenticate", "Bearer");
    if (isForPerson(request)) response.status(why.status).type("text").send(why.message);
    else response.status(why.status).type("json").json({ error: why });
  };
}

/** Express and its body parser mark the client's mistakes with a 4xx status. */
function fromExpress(error: unknown): Refusal | null {
  if (error instanceof Refusal || !(error instanceof Error)) return null;
  const { status = 500, type, limit = 0 } = error as { status?: number; type?: string; limit?: number };
  if (status === 413) return bodyTooLarge(limit);
  if (status < 400 || status >= 500) return null;
  const cause = excerpt(error.message, 200);
  const message = type === "entity.parse.failed" ? `The body is not a JSON object: ${cause}` : cause;
  return new Refusal({ code: "bad-request", message }, status);
}

export function refuseUpgrade(socket: Duplex, why: Refusal): void {
  const body = JSON.stringify({ error: why });
  socket.on("error", () => socket.destroy());
  socket.end(
    `HTTP/1.1 ${why.status} ${STATUS_CODES[why.status]}\r\nConnection: close\r\n` +
      `Content-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
    () => socket.destroy(),
  );
}
