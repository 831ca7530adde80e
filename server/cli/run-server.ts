import { resolve } from "node:path";
import { Router } from "express";
import { pino } from "pino";
import { refusal } from "../../shared/core/refusal.ts";
import { retentionPart } from "../admin/retention.ts";
import type { ClusterOptions } from "../cluster/redis-cluster.ts";
import { withoutPassword } from "../failure.ts";
import type { OpenPart } from "../part.ts";
import { hostedGames } from "../games.ts";
import { loadPack } from "../packs/folder.ts";
import { startServer } from "../server.ts";

import { openSqliteStore } from "../store/sqlite.ts";
import { BadUsage } from "./bad-usage.ts";
import { hostBanner } from "./banner.ts";
import { partsFor } from "./parts.ts";
import type { ServerFlags } from "./server-flags.ts";

const LAST_WORDS_MS = 500;

/** `parea host` and `parea serve`: the same server, for a player or for an operator. */
export async function runServer(topology: "host" | "serve", flags: ServerFlags): Promise<void> {
  const log = pino({ level: flags.logLevel, base: null }, process.stderr);
  const cluster = clusterFrom(flags);
  const data = resolve(flags.data);
  const games = hostedGames((flags.pack ?? []).map((folder) => loadPack(folder)));

  // The listeners stay: through a launcher Ctrl-C arrives twice, and the second must not cut the shutdown short.
  const stop = Promise.withResolvers<string>();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"])
    process.on(signal, () => stop.resolve(signal));

  const server = await startServer({
    games,
    store: await (flags.database
      ? (await import("../store/postgres.ts")).openPostgresStore(flags.database)
      : openSqliteStore(data)),
    log,
    port: flags.port,
    bind: flags.bind,
    parts: [...partsFor(topology, flags), ...(await operatorParts(flags))],
    allowHosts: flags.allowHost,
    allowOrigins: flags.allowOrigin,
    trustedProxies: flags.trustProxy,
    publicUrl: flags.publicUrl,
    cluster,
    limits: Object.fromEntries(flags.limit ?? []),
  });
  const news = await Promise.race([server.ready(), stop.promise.then(() => null)]).catch(
    async (error: unknown) => {
      await server.close();
      throw error;
    },
  );
  if (news) {
    log.info({ url: server.url }, "listening");
    console.log(
      topology === "host"
        ? hostBanner(server.url, server.addresses(), flags.database ? withoutPassword(flags.database) : data)
        : `Parea is serving ${server.url}`,
    );

    for (const line of news) console.log(line);
  }

  log.info({ signal: await stop.promise }, "stopping");
  await server.close();
  log.info("stopped");
  // Colyseus keeps a timer for each reservation that was never used, which would hold the process for 15 seconds.
  setTimeout(() => process.exit(), LAST_WORDS_MS).unref();
  if (topology === "host") console.log("Stopped. Every move is saved.");
}

async function operatorParts({ adminToken, retentionDays }: ServerFlags): Promise<OpenPart[]> {
  return [
    // The monitor and the metrics are large, and most hosts have no use for them.
    adminToken ? (await import("../admin/part.ts")).adminPart(adminToken) : noAdmin,
    ...(retentionDays ? [retentionPart(retentionDays)] : []),
  ];
}

const noAdmin: OpenPart = () => ({
  routes: Router().use("/admin", () => {
    throw refusal("not-found", "This server has no admin routes. To open them, start it with --admin-token.");
  }),
  close: () => Promise.resolve(),
});

function clusterFrom({
  redis,
  database,
  peerUrl,
  processName,
  publicUrl,
}: ServerFlags): ClusterOptions | undefined {
  if (!redis && (peerUrl || processName)) throw new BadUsage("--peer-url and --process-name need --redis.");
  if (redis && !database)
    throw new BadUsage("--redis needs --database, since a cluster's processes share PostgreSQL.");
  if (processName && !publicUrl) throw new BadUsage("--process-name needs --public-url.");
  return redis ? { redis, peerUrl, name: processName } : undefined;
}
