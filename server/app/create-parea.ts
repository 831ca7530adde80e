import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Game } from "../../shared/core/game.ts";
import { LIMITS, type Limits } from "../../shared/core/limits.ts";
import { type Clock, systemClock } from "../base/clock.ts";
import { alone, type Cluster } from "../cluster/cluster.ts";
import type { ClusterOptions } from "../cluster/redis-cluster.ts";
import { Failure, messageOf } from "../base/failure.ts";
import { createApp } from "../http/app.ts";
import { Lookup } from "../http/lookup.ts";
import { acceptSockets } from "../transport/sockets.ts";
import { isWildcard, reachableUrls, urlOf } from "../base/network/addresses.ts";
import { CLIENT_FOLDER } from "../base/package-files.ts";
import type { OpenFeature, Part } from "../features/feature.ts";
import { GroupCommit } from "../rooms/group-commit.ts";
import { Rooms } from "../cluster/rooms.ts";
import type { Entropy, Services } from "../rooms/services.ts";
import { WorkerPool } from "../base/worker-pool.ts";
import { workerFile } from "../base/threads.ts";
import type { Store } from "../store/store.ts";

/** How long the last answers and goodbyes get to leave before their connections are cut. */
const FAREWELL_MS = 1000;
/** Longer than clients and proxies keep an idle connection, so that none sends a request into one that is closing. */
const KEEP_ALIVE_MS = 65_000;

export interface ServerOptions {
  games: readonly Game[];
  /** The server closes it, also when it fails to start. */
  store: Store;
  log: Logger;
  port: number;
  bind: string;
  allowHosts?: readonly string[];
  allowOrigins?: readonly string[];
  trustedProxies?: readonly string[];
  publicUrl?: URL;
  /** Makes it one of several processes, which must share the store. */
  cluster?: ClusterOptions;
  /** The module that does the games' slow work. By default it knows the shipped games. */
  worker?: URL;
  /** The folder that its threads load more games from, and that of the page which draws them. */
  project?: { root: string; revision: string; page: string };
  parts?: readonly OpenFeature[];
  limits?: Partial<Limits>;
  clock?: Clock;
  entropy?: Entropy;
}

export interface RunningServer {
  /** For this machine. */
  url: string;
  /** For other devices, best first. */
  addresses(): string[];
  /** Does what the parts were started for, and gives their news. */
  ready(): Promise<string[]>;
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { games, store, log, bind, publicUrl, clock = systemClock, entropy = randomBytes } = options;
  const limits = { ...LIMITS, ...options.limits };
  const cluster = await openCluster(options).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const workers = new WorkerPool(options.worker ?? workerFile("worker", import.meta.url), options.project);
  const services: Services = {
    games,
    store,
    cluster,
    log,
    clock,
    entropy,
    limits,
    commits: new GroupCommit(store, log),
    workers,
  };
  const door = {
    hosts: [...(options.allowHosts ?? []), ...(publicUrl ? [publicUrl.hostname] : [])],
    origins: [...(options.allowOrigins ?? []), ...(publicUrl ? [publicUrl.origin] : [])],
  };
  const prefix = publicUrl?.pathname.replace(/\/$/, "") ?? "";

  const rooms = await Rooms.open(services);
  const lookup = new Lookup(services, rooms);
  const http = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const sockets = acceptSockets(http, door, services);
  const port = (): number => (http.address() as AddressInfo).port;
  const addresses = (): string[] =>
    publicUrl ? [`${publicUrl.origin}${prefix}/`] : reachableUrls(bind, port());

  const parts: Part[] = [];

  async function close(): Promise<void> {
    const why = cluster.drain();
    const closed = once(http, "close");
    // In a cluster it listens until its rooms are handed off, and passes on what comes meanwhile.
    if (!options.cluster) http.close();
    await Promise.allSettled(parts.map((part) => part.close()));
    await rooms.close(why);
    if (options.cluster) http.close();
    http.closeIdleConnections();
    await Promise.race([closed, sleep(FAREWELL_MS, undefined, { ref: false })]);
    http.closeAllConnections();
    await cluster.close();
    sockets.close();
    await workers.close();
    await store.close();
  }

  try {
    for (const open of options.parts ?? []) parts.push(await open({ services, rooms, lookup, addresses }));
    const app = createApp(services, rooms, {
      routes: parts.flatMap((part) => part.routes ?? []),
      beforePage: parts.flatMap((part) => part.beforePage ?? []),
      lookup,
      door,
      prefix,
      client: options.project?.page ?? CLIENT_FOLDER,
      trustedProxies: options.trustedProxies ?? [],
      info: () => ({ addresses: addresses() }),
    });
    await listen(http.on("request", app), options.port, bind);
    await cluster.join(port());
    for (const part of parts) part.listening?.(port());
  } catch (error) {
    await close();
    throw error;
  }
  http.on("error", (error) => log.error({ err: error }, "the listener failed"));
  const ready = async (): Promise<string[]> =>
    (await Promise.all(parts.map(async (part) => (await part.ready?.()) ?? []))).flat();
  return { url: urlOf(isWildcard(bind) ? "127.0.0.1" : bind, port()), addresses, ready, close };
}

/** A process on its own does not load the Redis client. */
async function openCluster({ cluster, log, bind, publicUrl }: ServerOptions): Promise<Cluster> {
  if (!cluster) return alone();
  const { RedisCluster } = await import("../cluster/redis-cluster.ts");
  return RedisCluster.open({ ...cluster, log, bind, publicUrl });
}

async function listen(http: Server, port: number, bind: string): Promise<void> {
  try {
    await once(http.listen({ port, host: bind, backlog: 4096 }), "listening");
  } catch (error) {
    const reasons: Record<string, string> = {
      EADDRINUSE: `Port ${port} is taken by another program. Stop that one, or choose a port with --port.`,
      EACCES: `This user may not listen on port ${port}. Choose one above 1023 with --port.`,
      EADDRNOTAVAIL: `${bind} is not an address of this machine. Check --bind.`,
    };
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new Failure(reasons[code] ?? `Cannot listen on ${bind}, port ${port}: ${messageOf(error)}`);
  }
}
