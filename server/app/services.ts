// Opens what a process's rooms share. Whatever is opened goes on a stack, which closes it.
import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { type Logger, pino } from "pino";
import { LIMITS } from "../../shared/core/limits.ts";
import { type Clock, systemClock } from "../base/clock.ts";
import { workerFile } from "../base/threads.ts";
import { WorkerPool } from "../base/worker-pool.ts";
import { alone, type Cluster } from "../cluster/cluster.ts";
import { GroupCommit } from "../rooms/group-commit.ts";
import type { Entropy, Services } from "../rooms/services.ts";
import { TickLoad } from "../rooms/tick-load.ts";
import { Watchdog } from "../rooms/watchdog.ts";
import { openSqliteStore } from "../store/sqlite.ts";
import type { Store } from "../store/store.ts";
import { loadGames } from "./games.ts";
import type { Settings } from "./options.ts";
import type { Project } from "./project/project.ts";
import type { WorkerData } from "./worker.ts";

const EXIT_ON_ENDLESS_RULES = 70;

export interface ServiceParts {
  /** The project that its games come from, if that has been looked for already. */
  project?: Project | null;
  /** An open store, in place of `data` and `database`. The server closes it. */
  store?: Store;
  clock?: Clock;
  entropy?: Entropy;
}

export async function openServices(
  settings: Settings,
  parts: ServiceParts,
  opened: AsyncDisposableStack,
): Promise<Services> {
  const { clock = systemClock, entropy = randomBytes, project } = parts;
  const { data, packs, onEndlessRules = () => process.exit(EXIT_ON_ENDLESS_RULES) } = settings;
  const log = settings.log ?? pino({ level: settings.logLevel, base: null }, process.stderr);
  const games = await loadGames(settings.games, { packs });
  const store = parts.store ?? opened.adopt(await openStore(settings), (open) => open.close());
  const workerData: WorkerData = {
    games: new Map(games.flatMap(({ game, module }) => (module ? [[game.id, module]] : []))),
    project: project ? { root: project.root, revision: project.revision } : undefined,
  };
  const workers = new WorkerPool(workerFile("worker", import.meta.url), workerData);
  opened.defer(() => workers.close());
  const limits = { ...LIMITS, ...settings.limits };
  const watchdog = new Watchdog(log, resolve(data, "endless-rules.jsonl"), project?.revision);
  opened.defer(watchdog.watch(limits.rulesMs, onEndlessRules));
  return {
    games: games.map(({ game }) => game),
    store,
    commits: new GroupCommit(store, log),
    workers,
    watchdog,
    tickLoad: new TickLoad(clock),
    limits,
    log,
    clock,
    entropy,
    notesEndings: settings.onMatchEnd !== undefined,
  };
}

/** A server loads PostgreSQL's client, and below Redis's, only if it needs them. */
async function openStore({ database, data }: Settings): Promise<Store> {
  if (!database) return openSqliteStore(resolve(data));
  return (await import("../store/postgres.ts")).openPostgresStore(database);
}

export async function openCluster(
  { redis, peerUrl, processName, publicUrl }: Settings,
  log: Logger,
): Promise<Cluster> {
  if (!redis) return alone();
  const { RedisCluster } = await import("../cluster/redis-cluster.ts");
  return RedisCluster.open({ redis, peerUrl, name: processName, log, publicUrl });
}
