import { monitor } from "@colyseus/monitor";
import { type Request, type RequestHandler, Router } from "express";
import helmet from "helmet";
import { refusal } from "../../../shared/core/refusal.ts";
import { isSecret } from "../../base/secret.ts";
import type { OpenFeature } from "../feature.ts";
import { commandRoutes } from "./command-routes.ts";
import { watchMetrics } from "./metrics.ts";

/** The monitor's page styles itself from its script. */
const monitorHeaders = helmet({
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", "data:"],
      frameAncestors: ["'none'"],
    },
  },
});

/** Everything under `/admin`, for whoever has the token. */
export function adminPart(token: string): OpenFeature {
  return (context) => {
    const metrics = watchMetrics(context);
    const admin = Router().use(requireToken(token));
    admin.get("/metrics", async (_request, response) => {
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    });
    admin.use(
      "/monitor",
      monitorHeaders,
      readOnly,
      async (request, _response, next) => {
        // The list of rooms would wait for as long as Redis is down.
        if (request.path.startsWith("/api")) await context.services.cluster.processes();
        next();
      },
      monitor({ columns: ["roomId", "name", "clients", "elapsedTime", "processId"] }),
    );
    admin.use(commandRoutes(context));
    return { beforePage: Router().use("/admin", admin), close: () => Promise.resolve(metrics.stop()) };
  };
}

/** A browser sends a password that it remembers with any page's request, so that way only reads. */
function shownBy(request: Request): string {
  const [, scheme = "", value = ""] = /^(\w+) +(\S+)$/.exec(request.get("Authorization") ?? "") ?? [];
  if (scheme.toLowerCase() === "bearer") return value;
  if (scheme.toLowerCase() !== "basic" || request.method !== "GET") return "";
  return Buffer.from(value, "base64")
    .toString()
    .replace(/^[^:]*:/, "");
}

function requireToken(token: string): RequestHandler {
  return (request, response, next) => {
    response.set("Cache-Control", "no-store");
    if (isSecret(shownBy(request), token)) return next();
    if (request.method === "GET") response.set("WWW-Authenticate", 'Basic realm="Parea admin"');
    throw refusal("bad-token", "This needs the server's admin token.");
  };
}

/** The monitor can call any method of a room, which would go around its journal and its gate. */
const readOnly: RequestHandler = (request, _response, next) => {
  if (/^\/(?:api\/?|api\/room|assets\/[\w-]+\.\w+)?$/.test(request.path)) return next();
  throw refusal("not-found", "The monitor only shows rooms. To close one, run: parea close-room CODE");
};
