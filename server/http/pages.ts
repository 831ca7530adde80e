import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ErrorRequestHandler, Request, RequestHandler, Response } from "express";
import expressStaticGzip from "express-static-gzip";
import helmet from "helmet";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { fileRefusal, isForPerson } from "./errors.ts";
import { anyone, type Call, route, type Route } from "./route.ts";

/** Hosts on a LAN speak plain HTTP, so nothing here may ask for HTTPS; a proxy that ends TLS adds HSTS. */
export const securityHeaders = helmet({
  strictTransportSecurity: false,
  // Browsers ignore these two on plain HTTP, and say so in the console.
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  xFrameOptions: { action: "deny" },
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      // Phaser makes its built-in textures from data URLs, and loads images through blobs.
      imgSrc: ["'self'", "data:", "blob:"],
      baseUri: ["'self'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
      objectSrc: ["'none'"],
    },
  },
});

/** Every address in the page is relative to its base, so it works under any path that a proxy gives it. */
async function sendPage(client: string, request: Request, response: Response): Promise<void> {
  const html = await readFile(join(client, "index.html"), "utf8").catch(() => {
    throw refusal("unavailable", "The client has not been built. Run: npm run build");
  });
  const base = "../".repeat(request.path.split("/").length - 2) || "./";
  response.set("Cache-Control", "no-cache").send(html.replace('<base href="/"', `<base href="${base}"`));
}

/** A person who opens a mistyped address gets the page, which says so. */
export function pageForWrongAddress(client: string): ErrorRequestHandler {
  return async (error: unknown, request, response, next) => {
    const isWrong = error instanceof URIError || (error instanceof Refusal && error.code === "not-found");
    if (!isWrong || !isForPerson(request)) return next(error);
    await sendPage(client, request, response.status(404));
  };
}

/** The client's page: the lobby, a room, a replay, and at each of `paths`. */
export function pageRoutes(client: string, paths: readonly string[]): Route[] {
  const handle = ({ request, response }: Call<void, unknown>): Promise<void> =>
    sendPage(client, request, response);
  const page = { tag: "Playing", media: ["text/html"] };
  return [
    route({
      at: "GET /m/:code",
      docs: {
        ...page,
        id: "openInvite",
        summary: "Open the invite link",
        description:
          "Where the room has moved to another host, a client that is not a browser gets a 302 to it.",
      },
      caller: anyone,
      handle,
    }),
    route({
      at: "GET /r/:id",
      docs: { ...page, id: "openReplay", summary: "Open the replay viewer" },
      caller: anyone,
      handle,
    }),
    ...["", ...paths].map((path) => route({ at: `GET /${path}`, caller: anyone, handle })),
  ];
}

/** Each asset's name holds a hash of its bytes, and its compressed twins are made by the build. */
export function assets(client: string): RequestHandler {
  const send = expressStaticGzip(join(client, "assets"), {
    enableBrotli: true,
    orderPreference: ["br"],
    index: false,
    serveStatic: { immutable: true, maxAge: "1y", fallthrough: false },
  });
  return (request, response, next) => {
    if (request.method !== "GET" && request.method !== "HEAD") return next();
    void send(request, response, (error: unknown) => next(fileRefusal(error, request)));
  };
}
