// The composition root: the only code that wires a server's parts together.
import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { type Logger, pino } from "pino";
import type { Game } from "../../shared/core/game.ts";
import { LIMITS, type Limits } from "../../shared/core/limits.ts";
import { type Clock, systemClock } from "../base/clock.ts";
import { Failure } from "../base/failure.ts";
import { localUrlOf, reachableUrls } from "../base/network/addresses.ts";
import { CLIENT_FOLDER } from "../base/package-files.ts";
import { workerFile } from "../base/threads.ts";
import { WorkerPool } from "../base/worker-pool.ts";
import { alone, type Cluster } from "../cluster/cluster.ts";
import type { ClusterOptions } from "../cluster/redis-cluster.ts";
import { Rooms } from "../cluster/rooms.ts";
import type { Feature, Listener, OpenFeature, Stop } from "../features/feature.ts";
import { answerUpgrades, createApp } from "../http/app.ts";
import { hostRoutes } from "../http/host-routes.ts";
import { Listening } from "../http/listening.ts";
import { Lookup } from "../http/lookup.ts";
import { matchRoutes } from "../http/match-routes.ts";
import { operatorWith } from "../http/operator.ts";
import { pageRoutes } from "../http/pages.ts";
import type { Route } from "../http/route.ts";
import { GroupCommit } from "../rooms/group-commit.ts";
import type { Entropy, Services } from "../rooms/services.ts";
import { Watchdog } from "../rooms/watchdog.ts";
import { openSqliteStore } from "../store/sqlite.ts";
import type { Store } from "../store/store.ts";
import { Sockets } from "../transport/sockets.ts";
import { loadGames } from "./games.ts";
import type { WorkerData } from "./worker.ts";

export interface PareaOptions {
  /** Each is its rules, or its module's URL, which lets its slow work run on threads. */
  games: readonly (Game | URL)[];
  /** None by default. */
  features?: readonly OpenFeature[];
  /** The folder for the SQLite database; `parea-data` by default. */
  data?: string;
  /** A PostgreSQL URL, in place of `data`. */
  database?: string;
  /** An open store, in place of both. The server closes it. */
  store?: Store;
  /** Makes it one of several processes, which must share the database. */
  cluster?: ClusterOptions;
  /** Folders for the games to read. */
  packs?: readonly string[];
  /** Where a project's games were loaded from, and the folder of the page which draws them. */
  project?: { root: string; revision: string; page: string };
  allowHosts?: readonly string[];
  allowOrigins?: readonly string[];
  trustedProxies?: readonly string[];
  publicUrl?: URL;
  adminToken?: string;
  limits?: Partial<Limits>;
  /** Ends or replaces the process, when rules run without end. By default the process exits with 70. */
  onEndlessRules?: () => void;
  /** By default, warnings go to stderr. */
  log?: Logger;
  clock?: Clock;
  entropy?: Entropy;
}

export interface Parea {
  routes: readonly Route[];
  /** Gives its address on this machine. If it cannot listen, it closes. */
  listen(port: number, bind: string): Promise<string>;
  /** For other devices, best first. */
  addresses(): string[];
  /** Does what the features were started for, and gives their news. If that fails, it closes. */
  ready(): Promise<string[]>;
  /** Stores what is under way, and stops. */
  close(): Promise<void>;
}

const EXIT_ON_ENDLESS_RULES = 70;

let isOpen = false;

export async function createParea(options: PareaOptions): Promise<Parea> {
  await using opened = new AsyncDisposableStack();
  if (options.store) opened.adopt(options.store, (store) => store.close());
  if (isOpen) {
    throw new Failure(
      "This process runs a Parea server already, and Colyseus keeps one list of rooms for a whole process. Close that one first, or start this one in another process.",
    );
  }
  isOpen = true;
  opened.defer(() => void (isOpen = false));

  const services = await openServices(options, opened);
  const sockets = opened.adopt(new Sockets(services), (open) => open.close());
  const cluster = opened.adopt(await openCluster(options, services.log), (open) => open.close());
  const rooms = await Rooms.open(services, cluster);
  const http = new Listening(services.log);
  const features: Feature[] = [];
  const stops: (Stop | void)[] = [];
  opened.defer(async () => {
    const why = cluster.drain();
    // In a cluster it listens until its rooms are handed off, and passes on what comes meanwhile.
    if (!options.cluster) http.stop();
    await Promise.allSettled(stops.map(async (stop) => stop?.()));
    await Promise.allSettled(features.map(async (feature) => feature.close?.()));
    await rooms.close(why);
    await http.close();
  });

  const { publicUrl } = options;
  const prefix = publicUrl?.pathname.replace(/\/$/, "") ?? "";
  let listener: Listener;
  const addresses = (): string[] =>
    publicUrl ? [`${publicUrl.origin}${prefix}/`] : reachableUrls(listener.bind, listener.port);
  const localUrl = (): string => localUrlOf(listener.bind, listener.port);
  const operator = operatorWith(options.adminToken);
  const lookup = new Lookup(services, rooms);
  const context = { services, cluster, rooms, lookup, addresses, localUrl, operator };
  for (const open of options.features ?? []) features.push(await open(context));

  const client = options.project?.page ?? CLIENT_FOLDER;
  const routes: Route[] = [
    ...matchRoutes(services, rooms, lookup),
    ...hostRoutes({ ...context, prefix, routes: () => routes }),
    ...pageRoutes(
      client,
      features.flatMap((feature) => feature.pages ?? []),
    ),
    ...features.flatMap((feature) => feature.routes ?? []),
  ];
  const door = {
    hosts: [...(options.allowHosts ?? []), ...(publicUrl ? [publicUrl.hostname] : [])],
    origins: [...(options.allowOrigins ?? []), ...(publicUrl ? [publicUrl.origin] : [])],
  };
  const middleware = features.flatMap((feature) => feature.middleware ?? []);
  const { trustedProxies = [] } = options;
  http.server.on(
    "request",
    createApp(services, cluster, { routes, middleware, operator, door, prefix, client, trustedProxies }),
  );
  http.server.on("upgrade", answerUpgrades(sockets, cluster, door));

  const running = opened.move();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= running.disposeAsync());
  const closeAndThrow = (error: unknown): Promise<never> => close().then(() => Promise.reject(error));
  async function listen(port: number, bind: string): Promise<string> {
    listener = { bind, port: await http.listen(port, bind) };
    await cluster.join(bind, listener.port);
    for (const feature of features) stops.push(feature.listening?.(listener));
    return localUrlOf(bind, listener.port);
  }
  async function ready(): Promise<string[]> {
    return (await Promise.all(features.map(async (feature) => (await feature.ready?.()) ?? []))).flat();
  }
  return {
    routes,
    addresses,
    listen: (port, bind) => listen(port, bind).catch(closeAndThrow),
    ready: () => ready().catch(closeAndThrow),
    close,
  };
}

async function openServices(options: PareaOptions, opened: AsyncDisposableStack): Promise<Services> {
  const { clock = systemClock, entropy = randomBytes, packs = [], project } = options;
  const log = options.log ?? pino({ level: "warn", base: null }, process.stderr);
  const games = await loadGames(options.games, { packs });
  const store = options.store ?? opened.adopt(await openStore(options), (open) => open.close());
  const workerData: WorkerData = {
    games: new Map(games.flatMap(({ game, module }) => (module ? [[game.id, module]] : []))),
    project,
  };
  const workers = new WorkerPool(workerFile("worker", import.meta.url), workerData);
  opened.defer(() => workers.close());
  const limits = { ...LIMITS, ...options.limits };
  const { data = "parea-data", onEndlessRules = () => process.exit(EXIT_ON_ENDLESS_RULES) } = options;
  const watchdog = new Watchdog(log, resolve(data, "endless-rules.jsonl"), project?.revision);
  opened.defer(watchdog.watch(limits.rulesMs, onEndlessRules));
  return {
    games: games.map(({ game }) => game),
    store,
    commits: new GroupCommit(store, log),
    workers,
    watchdog,
    limits,
    log,
    clock,
    entropy,
  };
}

/** A server loads PostgreSQL's client, and below Redis's, only if it needs them. */
async function openStore({ database, data = "parea-data" }: PareaOptions): Promise<Store> {
  if (!database) return openSqliteStore(resolve(data));
  return (await import("../store/postgres.ts")).openPostgresStore(database);
}

async function openCluster({ cluster, publicUrl }: PareaOptions, log: Logger): Promise<Cluster> {
  if (!cluster) return alone();
  return (await import("../cluster/redis-cluster.ts")).RedisCluster.open({ ...cluster, log, publicUrl });
}
