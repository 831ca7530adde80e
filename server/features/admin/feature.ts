import { type RequestHandler, Router } from "express";
import helmet from "helmet";
import { codeFromInput, displayCode } from "../../../shared/core/invite-code.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { commandRoute } from "../../http/operator.ts";
import { route } from "../../http/route.ts";
import { roomMonitor } from "../../transport/monitor.ts";
import type { FeatureContext, OpenFeature } from "../feature.ts";
import { closeRoom } from "./close-room.ts";
import { watchMetrics } from "./metrics.ts";

/** The monitor's page styles itself from its script. */
const monitorPolicy = helmet.contentSecurityPolicy({
  useDefaults: false,
  directives: {
    defaultSrc: ["'self'"],
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", "data:"],
    frameAncestors: ["'none'"],
  },
});

/** Metrics, the monitor, and closing a room, for whoever has the admin token. */
export function admin(): OpenFeature {
  return (context) => {
    const { operator, services } = context;
    const { registry, stop } = watchMetrics(context);
    return {
      routes: [
        route({
          at: "GET /admin/metrics",
          docs: {
            id: "readMetrics",
            tag: "Operator",
            summary: "Read this process's figures for Prometheus",
            media: ["text/plain"],
          },
          caller: operator,
          handle: async ({ response }) =>
            void response.type(registry.contentType).send(await registry.metrics()),
        }),
        commandRoute(operator, services.log, {
          name: "close-room",
          id: "closeRoom",
          summary: "Close and delete the room whose code is `target`",
          async run(target) {
            const code = codeFromInput(target);
            await closeRoom(context, code);
            return `Closed room ${displayCode(code)}.`;
          },
        }),
      ],
      middleware: Router().use("/admin/monitor", guardMonitor(context), monitorPolicy, roomMonitor()),
      close: stop,
    };
  };
}

function guardMonitor({ cluster }: FeatureContext): RequestHandler {
  return async (request, _response, next) => {
    // The monitor can call any method of a room, which would go around its journal and its gate.
    if (!/^\/(?:api\/?|api\/room|assets\/[\w-]+\.\w+)?$/.test(request.path))
      throw refusal("not-found", "The monitor only shows rooms. To close one, run: parea close-room CODE");
    // The list of rooms would wait for as long as Redis is down.
    if (request.path.startsWith("/api")) await cluster.processes();
    next();
  };
}
