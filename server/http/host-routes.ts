import { gzipSync } from "node:zlib";
import { z } from "zod";
import type { Game } from "../../shared/core/game.ts";
import type { GameInfo } from "../../shared/core/protocol.ts";
import { Failure, messageOf } from "../base/failure.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { gameNamed, type Services } from "../rooms/services.ts";
import { replies } from "../../shared/core/replies.ts";
import { anyone, route, type Route } from "./route.ts";

export interface Host {
  services: Services;
  cluster: Cluster;
  prefix: string;
  title: string;
  addresses(): string[];
  /** All of the server's routes, these included. */
  routes(): readonly Route[];
}

export function infoOf(game: Game): GameInfo {
  const { id, title, blurb, version } = game;
  const described = (part: "config" | "action" | "choice"): unknown => {
    try {
      return game[part] && z.toJSONSchema(game[part], { io: "input" });
    } catch (error) {
      throw new Failure(`The ${part} of "${id}" must be a zod schema for plain JSON: ${messageOf(error)}`);
    }
  };
  return {
    id,
    title,
    blurb,
    version,
    config: described("config"),
    action: described("action"),
    choice: described("choice"),
  };
}

/** The scenes to choose from change while the server runs. */
async function withArenas(services: Services, info: GameInfo): Promise<GameInfo> {
  const game = gameNamed(services, info.id);
  if (game.arenaMark === undefined || !services.arenas) return info;
  const config = structuredClone(info.config) as { properties: { arena: object } };
  Object.assign(config.properties.arena, { enum: await services.arenas.namesFor(game) });
  return { ...info, config };
}

/** What a server says about itself. */
export function hostRoutes(host: Host): Route[] {
  const { services, cluster } = host;
  const games = services.games.map(infoOf);
  let description: Promise<Buffer> | undefined;

  return [
    route({
      at: "GET /api/games",
      docs: { id: "listGames", tag: "Playing", summary: "List the games" },
      caller: anyone,
      reply: z.array(replies.GameInfo),
      async handle({ request, response }) {
        const infos = await Promise.all(games.map((info) => withArenas(services, info)));
        // Every page waits for this reply, and the settings' schemas make it long.
        response.vary("Accept-Encoding");
        if (!request.acceptsEncodings("gzip")) return infos;
        return void response
          .type("json")
          .set("Content-Encoding", "gzip")
          .send(gzipSync(JSON.stringify(infos)));
      },
    }),
    route({
      at: "GET /healthz",
      docs: {
        id: "checkHealth",
        tag: "Host",
        summary: "Check the server's health",
        description: "503 while moves cannot be stored, or Redis is out of reach.",
      },
      caller: anyone,
      reply: z.object({ ok: z.literal(true) }).meta({ id: "Health" }),
      async handle() {
        await Promise.all([cluster.processes(), services.commits.requireWorking()]);
        return { ok: true as const };
      },
    }),
    route({
      at: "GET /api/openapi.json",
      docs: { id: "readDescription", tag: "Host", summary: "Read this description" },
      caller: anyone,
      reply: z.looseObject({}),
      async handle({ response }) {
        // Few ask for it, so a start does not pay for it.
        description ??= import("./openapi.ts").then(({ describeApi }) =>
          Buffer.from(JSON.stringify(describeApi(host.routes(), services.games, host))),
        );
        response.type("json").send(await description);
      },
    }),
    route({
      at: "GET /api/host",
      docs: { id: "readHost", tag: "Host", summary: "See where other devices reach this host" },
      caller: anyone,
      reply: replies.HostInfo,
      handle: () => ({ addresses: host.addresses() }),
    }),
  ];
}
