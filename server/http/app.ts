import express, { type Express, type RequestHandler, type Router } from "express";
import { z } from "zod";
import type { GameInfo, HostInfo } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import type { Rooms } from "../cluster/rooms.ts";
import type { Services } from "../rooms/services.ts";
import { checkAtDoor, type DoorOptions } from "./door.ts";
import { answerErrors, bodyTooLarge } from "./errors.ts";
import { fairShare } from "./fair-share.ts";
import { jsonBodies } from "./json-bodies.ts";
import { type Lookup, roomCodeOf } from "./lookup.ts";
import { matchRoutes } from "./match-routes.ts";
import { pages } from "./pages.ts";

export interface AppOptions {
  door: DoorOptions;
  /** The built client's folder. */
  client: string;
  /** What the server's parts answer. */
  routes: readonly Router[];
  beforePage: readonly Router[];
  lookup: Lookup;
  /** Proxies whose `X-Forwarded-For` is believed. */
  trustedProxies: readonly string[];
  /** A path such as `/games` that a proxy leaves on its requests, or empty. */
  prefix: string;
  info(): HostInfo;
}

export function createApp(services: Services, rooms: Rooms, options: AppOptions): Express {
  const app = express();
  app.disable("x-powered-by");
  app.set("etag", false);
  app.set("trust proxy", [...options.trustedProxies]);
  app.use(services.cluster.recognisePeers, door(services, options), fairShare(services.limits));

  const games = services.games.map((game): GameInfo => ({
    id: game.id,
    title: game.title,
    blurb: game.blurb,
    version: game.version,
    config: z.toJSONSchema(game.config, { io: "input" }),
    action: z.toJSONSchema(game.action, { io: "input" }),
  }));

  app.use(["/api", "/healthz"], (_request, response, next) => {
    response.set({ "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" });
    next();
  });
  // The door has already turned foreign pages away.
  app.use("/api", jsonBodies(services.limits.jsonBodyBytes));
  app.get("/healthz", async (_request, response) => {
    await Promise.all([services.cluster.processes(), services.store.readMatch("")]);
    response.json({ ok: true });
  });
  app.get("/api/games", (_request, response) => void response.json(games));
  let description: Promise<Buffer> | undefined;
  app.get("/api/openapi.json", async (_request, response) => {
    // Few ask for it, so a start does not pay for it.
    description ??= import("./openapi.ts").then(({ describeApi }) =>
      Buffer.from(JSON.stringify(describeApi(services.games, options.prefix))),
    );
    response.type("json").send(await description);
  });
  app.get("/api/host", (_request, response) => void response.json(options.info()));
  app.use("/api/matches/:code", services.cluster.at(roomCodeOf));
  app.use("/api/matches", matchRoutes(services, rooms, options.lookup));
  for (const routes of options.beforePage) app.use(routes);
  app.use(pages(options.client));
  for (const routes of options.routes) app.use(routes);

  app.use((request) => {
    throw refusal("not-found", `There is nothing at ${request.method} ${excerpt(request.path, 100)}.`);
  });
  app.use(answerErrors(services));
  return app;
}

function door({ limits }: Services, { door: allowed, prefix }: AppOptions): RequestHandler {
  return (request, response, next) => {
    const why = checkAtDoor(request, allowed);
    if (why) throw why;
    // The Studio takes files. It reads its own bodies, once it has seen the editor link.
    const takesFiles = ["", prefix].some((start) => request.url.startsWith(`${start}/studio/api/`));
    if (!takesFiles && Number(request.headers["content-length"]) > limits.jsonBodyBytes)
      throw bodyTooLarge(limits);

    const { origin } = request.headers;
    if (origin !== undefined && allowed.origins.includes(origin)) {
      response.vary("Origin").set({
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Allow-Headers": "Authorization, Content-Type, Parea-Guest",
        "Access-Control-Expose-Headers": "Retry-After",
      });
      if (request.method === "OPTIONS") return void response.status(204).end();
    }
    if (prefix !== "" && request.path === prefix) return response.redirect(308, `${prefix}/`);
    if (prefix !== "" && request.url.startsWith(`${prefix}/`)) request.url = request.url.slice(prefix.length);
    next();
  };
}
