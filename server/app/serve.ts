import { join, resolve } from "node:path";
import { Router } from "express";
import type { Logger } from "pino";
import { refusal } from "../../shared/core/refusal.ts";
import { retentionPart } from "../features/admin/retention.ts";
import type { ClusterOptions } from "../cluster/redis-cluster.ts";
import { hostedGames } from "../games/quest/hosted.ts";
import { loadPack } from "../games/quest/pack-folder.ts";
import type { OpenFeature } from "../features/feature.ts";
import { projectPage } from "./project/page.ts";
import type { Project } from "./project/project.ts";
import { type RunningServer, startServer } from "./create-parea.ts";
import { openSqliteStore } from "../store/sqlite.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { partsFor } from "./standard-features.ts";
import type { ServerFlags } from "../cli/server-flags.ts";

/** Starts the server that the flags describe. A project's games come before the shipped ones. */
export async function openServer(
  topology: "host" | "serve",
  flags: ServerFlags,
  project: Project | null,
  log: Logger,
): Promise<RunningServer> {
  const cluster = clusterFrom(flags);
  const shipped = hostedGames((flags.pack ?? []).map((folder) => loadPack(folder)));
  const ownContent = project ? join(project.root, "content") : undefined;
  return startServer({
    games: [...(project?.games ?? []), ...shipped],
    project: project
      ? { root: project.root, revision: project.revision, page: await projectPage(project, flags.draft) }
      : undefined,
    parts: [...partsFor(topology, flags, ownContent), ...(await operatorParts(flags))],
    store: await (flags.database
      ? (await import("../store/postgres.ts")).openPostgresStore(flags.database)
      : openSqliteStore(resolve(flags.data))),
    log,
    port: flags.port,
    bind: flags.bind,
    allowHosts: flags.allowHost,
    allowOrigins: flags.allowOrigin,
    trustedProxies: flags.trustProxy,
    publicUrl: flags.publicUrl,
    cluster,
    limits: Object.fromEntries(flags.limit ?? []),
  });
}

async function operatorParts({ adminToken, retentionDays }: ServerFlags): Promise<OpenFeature[]> {
  return [
    // The monitor and the metrics are large, and most hosts have no use for them.
    adminToken ? (await import("../features/admin/feature.ts")).adminPart(adminToken) : noAdmin,
    ...(retentionDays ? [retentionPart(retentionDays)] : []),
  ];
}

const noAdmin: OpenFeature = () => ({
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
