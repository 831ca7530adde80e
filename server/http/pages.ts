import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ErrorRequestHandler, type Request, type RequestHandler, type Response, Router } from "express";
import expressStaticGzip from "express-static-gzip";
import helmet from "helmet";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import type { Site } from "../../shared/core/site.ts";
import { fileRefusal, isForPerson } from "./errors.ts";
import { anyone, type Call, route, type Route } from "./route.ts";

/** What the page's security policy allows besides its own server. */
export interface Allowances {
  /** Origins that it may call. */
  connect?: string[];
  /** Origins whose pages may hold it in a frame. */
  framedBy?: string[];
  wasm?: boolean;
  /** Vite's development server writes styles into the page, and waits for a restart in a worker. */
  isDraft?: boolean;
}

/** The client: one HTML page for every address, and the files that it loads. */
export interface Page {
  html(): Promise<string>;
  files: RequestHandler;
  allows?: Allowances;
}

export type SendPage = (request: Request, response: Response) => Promise<void>;

/** Hosts on a LAN speak plain HTTP, so nothing here may ask for HTTPS; a proxy that ends TLS adds HSTS. */
export function securityHeaders({
  connect = [],
  framedBy = [],
  wasm,
  isDraft,
}: Allowances = {}): RequestHandler {
  const isFramed = framedBy.length > 0;
  return helmet({
    strictTransportSecurity: false,
    // Browsers ignore these two on plain HTTP, and say so in the console.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    xFrameOptions: !isFramed && { action: "deny" },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // Phaser makes its built-in textures from data URLs, and loads images through blobs.
        imgSrc: ["'self'", "data:", "blob:"],
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: isFramed ? framedBy : ["'none'"],
        objectSrc: ["'none'"],
        ...(connect.length > 0 && { connectSrc: ["'self'", ...connect] }),
        ...(wasm && { scriptSrc: ["'self'", "'wasm-unsafe-eval'"] }),
        ...(isDraft && { styleSrc: ["'self'", "'unsafe-inline'"], workerSrc: ["'self'", "blob:"] }),
      },
    },
  });
}

/** Each asset's name holds a hash of its bytes, and its compressed twins are made by the build. */
export function builtPage(folder: string, allows?: Allowances): Page {
  const send = expressStaticGzip(join(folder, "assets"), {
    enableBrotli: true,
    orderPreference: ["br"],
    index: false,
    serveStatic: { immutable: true, maxAge: "1y", fallthrough: false },
  });
  const assets: RequestHandler = (request, response, next) => {
    if (request.method !== "GET" && request.method !== "HEAD") return next();
    void send(request, response, (error: unknown) => next(fileRefusal(error, request)));
  };
  const html = (): Promise<string> =>
    readFile(join(folder, "index.html"), "utf8").catch(() => {
      throw refusal("unavailable", "The client has not been built. Run: npm run build");
    });
  return { html, files: Router().use("/assets", assets), allows };
}

/** The build leaves links to what only a room needs in this comment. */
const ROOM_HINTS = /<!--room (.*?)-->/;

/** Every address in the page is relative to its base, so it works under any path that a proxy gives it. */
export function pageSender(page: Page, siteFor: (request: Request) => Promise<Site>): SendPage {
  return async (request, response) => {
    const [built, site] = await Promise.all([page.html(), siteFor(request)]);
    const html = built.replace(ROOM_HINTS, request.path.startsWith("/m/") ? "$1" : "");
    const base = "../".repeat(request.path.split("/").length - 2) || "./";
    const data = `<script type="application/json" id="site">${JSON.stringify(site).replaceAll("<", "\\u003c")}</script>`;
    response
      .set("Cache-Control", site.user ? "private, no-cache" : "no-cache")
      .send(
        html.replace('<base href="/"', `<base href="${base}"`).replace("</head>", () => `${data}</head>`),
      );
  };
}

/** A person who opens a mistyped address gets the page, which says so. */
export function pageForWrongAddress(sendPage: SendPage): ErrorRequestHandler {
  return async (error: unknown, request, response, next) => {
    const isWrong = error instanceof URIError || (error instanceof Refusal && error.code === "not-found");
    if (!isWrong || !isForPerson(request)) return next(error);
    await sendPage(request, response.status(404));
  };
}

/** The client's page: the lobby, a room, a replay, and at each of `paths`. */
export function pageRoutes(sendPage: SendPage, paths: readonly string[]): Route[] {
  const handle = ({ request, response }: Call<void, unknown>): Promise<void> => sendPage(request, response);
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
