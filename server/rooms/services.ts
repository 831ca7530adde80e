import type { Logger } from "pino";
import type { Game } from "../../shared/core/game.ts";
import type { Limits } from "../../shared/core/limits.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import type { Clock } from "../base/clock.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { messageOf } from "../base/failure.ts";
import { type Store, StoreUnreachable } from "../store/store.ts";
import type { GroupCommit } from "./group-commit.ts";
import type { WorkerPool } from "../base/worker-pool.ts";

/** Random bytes that nobody can guess. */
export type Entropy = (bytes: number) => Buffer;

/** What the rooms of one process share. */
export interface Services {
  games: readonly Game[];
  store: Store;
  cluster: Cluster;
  commits: GroupCommit;
  workers: WorkerPool;
  clock: Clock;
  entropy: Entropy;
  limits: Limits;
  log: Logger;
}

export function gameNamed({ games }: Pick<Services, "games">, id: string): Game {
  const game = games.find((known) => known.id === id);
  if (game) return game;
  const known = games.map((other) => other.id).join(", ");
  throw refusal("bad-request", `This server has no game "${excerpt(id)}". It has: ${known}.`);
}

export function storageRefusal(error: unknown): Refusal {
  return refusal("storage-failed", `The host cannot save right now: ${messageOf(error)}.`, 2);
}

/** What to tell the person who met this error. Anything unforeseen goes to the log, and not to them. */
export function asRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof StoreUnreachable) return storageRefusal(error);
  log.error({ err: error }, "unexpected error");
  return refusal("internal", "Something went wrong on the server. Its log has the cause.");
}

/** The same, for an error that closes a room. The moves that it cuts off may be stored, so they must be sent again. */
export function asClosingRefusal(error: unknown, log: Logger): Refusal {
  const why = asRefusal(error, log);
  if (why.code !== "internal") return why;
  return refusal(
    "unavailable",
    "The room met a fault, and is loaded again. The server's log has the cause.",
    1,
  );
}
