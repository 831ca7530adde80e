import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import express, { type Express, type RequestHandler } from "express";
import { refusal } from "../../shared/core/refusal.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Services } from "../rooms/services.ts";
import { processOf, type Sockets } from "../transport/sockets.ts";
import { checkAtDoor, type DoorOptions } from "./door.ts";
import { answerErrors, nothingAt, refuseUpgrade } from "./errors.ts";
import { fairShare } from "./fair-share.ts";
import { roomCodeOf } from "./lookup.ts";
import { type Page, pageForWrongAddress, securityHeaders, type SendPage } from "./pages.ts";
import type { Caller, Route } from "./route.ts";
import { refuseBodiesOver, routerOf } from "./router.ts";

export interface AppOptions {
  door: DoorOptions;
  page?: Page & { send: SendPage };
  operator: Caller<void>;
  routes: readonly Route[];
  middleware: readonly RequestHandler[];
  /** Proxies whose `X-Forwarded-For` is believed. */
  trustedProxies: readonly string[];
  /** Paths such as `/games` that it is mounted under, or that a proxy leaves on its requests. */
  prefixes: readonly string[];
}

export type Upgrade = (request: IncomingMessage, stream: Duplex, head: Buffer) => void;

const API = /^\/(?:api|healthz)(?:\/|$)/i;
/** Every join and every move over HTTP would pay for the pages' headers, which mean nothing on JSON. */
const PLAY = /^\/api\/matches(?:\/|$)/i;

/** The guards, and behind them the routes. */
export function createApp(services: Services, cluster: Cluster, options: AppOptions): Express {
  const { limits } = services;
  const { page } = options;
  const pagesHeaders = securityHeaders(page?.allows);
  const app = express();
  app.disable("x-powered-by");
  app.set("etag", false);
  app.set("trust proxy", [...options.trustedProxies]);
  app.use(dropForwardedPorts, cluster.recognisePeers, door(options), fairShare(limits));
  app.use((request, response, next) => {
    if (API.test(request.path))
      response.set({ "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" });
    return PLAY.test(request.path) ? next() : pagesHeaders(request, response, next);
  });
  app.use("/api/matches/:code", refuseBodiesOver(limits.jsonBodyBytes), cluster.at(roomCodeOf));
  // Nobody else learns what is there.
  app.use("/admin", async (request, response, next) => {
    await options.operator.identify(request, response);
    next();
  });
  app.use([...options.middleware, routerOf(options.routes, services)]);
  if (page) app.use(page.files);
  app.use(refuseBodiesOver(limits.jsonBodyBytes), (request) => {
    throw nothingAt(request);
  });
  if (page) app.use(pageForWrongAddress(page.send));
  app.use(answerErrors(services));
  return app;
}

/** Some proxies add the client's port, which would make each connection an address of its own. */
const dropForwardedPorts: RequestHandler = ({ headers }, _response, next) => {
  const chain = headers["x-forwarded-for"];
  if (typeof chain === "string")
    headers["x-forwarded-for"] = chain.replace(
      /(?<=^|[\s,])(?:\[([^\],]*)\](?::\d+)?|([\d.]+):\d+)(?=$|[\s,])/g,
      "$1$2",
    );
  next();
};

function door({ door: allowed, prefixes }: AppOptions): RequestHandler {
  return (request, response, next) => {
    const why = checkAtDoor(request, allowed);
    if (why) throw why;

    const { origin } = request.headers;
    if (origin !== undefined && allowed.origins.includes(origin)) {
      response.vary("Origin").set({
        "Access-Control-Allow-Origin": origin,
        // The program's own sign-in may come in a cookie, or in a header of any name.
        "Access-Control-Allow-Credentials": "true",
        "Access-Control-Allow-Headers":
          request.get("Access-Control-Request-Headers") ??
          "Authorization, Content-Type, Parea-Guest, Parea-Account",
        "Access-Control-Expose-Headers": "Retry-After",
      });
      if (request.method === "OPTIONS") return void response.status(204).end();
    }
    const prefix = prefixes.find((path) => path !== "" && `${request.path}/`.startsWith(`${path}/`));
    if (request.path === prefix)
      return response.redirect(308, `${prefix}/${request.url.slice(prefix.length)}`);
    if (prefix) request.url = request.url.slice(prefix.length);
    next();
  };
}

/** A socket must pass the door and hold a reservation, here or in the process that it is passed on to. */
export function answerUpgrades(sockets: Sockets, cluster: Cluster, allowed: DoorOptions): Upgrade {
  return (request, stream, head) => {
    const why = checkAtDoor(request, allowed);
    if (!why && sockets.accept(request, stream, head)) return;
    stream.on("error", () => {});
    const refuse = (): void =>
      refuseUpgrade(stream, why ?? refusal("not-found", "That reservation is unknown, used or too old."));
    const processId = processOf(request);
    if (why || processId === undefined) refuse();
    else void cluster.tunnel(processId, request).then((isPassedOn) => isPassedOn || refuse());
  };
}
