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
import { assets, pageForWrongAddress, securityHeaders } from "./pages.ts";
import type { Caller, Route } from "./route.ts";
import { refuseBodiesOver, routerOf } from "./router.ts";

export interface AppOptions {
  door: DoorOptions;
  /** The built client's folder. */
  client: string;
  operator: Caller<void>;
  routes: readonly Route[];
  middleware: readonly RequestHandler[];
  /** Proxies whose `X-Forwarded-For` is believed. */
  trustedProxies: readonly string[];
  /** A path such as `/games` that a proxy leaves on its requests, or empty. */
  prefix: string;
}

const API = /^\/(?:api|healthz)(?:\/|$)/i;
/** Every join and every move over HTTP would pay for the pages' headers, which mean nothing on JSON. */
const PLAY = /^\/api\/matches(?:\/|$)/i;

/** The guards, and behind them the routes. */
export function createApp(services: Services, cluster: Cluster, options: AppOptions): Express {
  const { limits } = services;
  const app = express();
  app.disable("x-powered-by");
  app.set("etag", false);
  app.set("trust proxy", [...options.trustedProxies]);
  app.use(dropForwardedPorts, cluster.recognisePeers, door(options), fairShare(limits));
  app.use((request, response, next) => {
    if (API.test(request.path))
      response.set({ "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" });
    return PLAY.test(request.path) ? next() : securityHeaders(request, response, next);
  });
  app.use("/api/matches/:code", refuseBodiesOver(limits.jsonBodyBytes), cluster.at(roomCodeOf));
  // Nobody else learns what is there.
  app.use("/admin", async (request, response, next) => {
    await options.operator.identify(request, response);
    next();
  });
  app.use([...options.middleware, routerOf(options.routes, services)]);
  app.use("/assets", assets(options.client));
  app.use(refuseBodiesOver(limits.jsonBodyBytes), (request) => {
    throw nothingAt(request);
  });
  app.use(pageForWrongAddress(options.client), answerErrors(services));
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

function door({ door: allowed, prefix }: AppOptions): RequestHandler {
  return (request, response, next) => {
    const why = checkAtDoor(request, allowed);
    if (why) throw why;

    const { origin } = request.headers;
    if (origin !== undefined && allowed.origins.includes(origin)) {
      response.vary("Origin").set({
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Allow-Headers": "Authorization, Content-Type, Parea-Guest, Parea-Account",
        "Access-Control-Expose-Headers": "Retry-After",
      });
      if (request.method === "OPTIONS") return void response.status(204).end();
    }
    if (prefix !== "" && request.path === prefix) return response.redirect(308, `${prefix}/`);
    if (prefix !== "" && request.url.startsWith(`${prefix}/`)) request.url = request.url.slice(prefix.length);
    next();
  };
}

/** A socket must pass the door and hold a reservation, here or in the process that it is passed on to. */
export function answerUpgrades(
  sockets: Sockets,
  cluster: Cluster,
  allowed: DoorOptions,
): (request: IncomingMessage, stream: Duplex, head: Buffer) => void {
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
