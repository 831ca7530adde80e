import type { Logger } from "pino";
import type { Game } from "../../shared/core/game.ts";
import type { Limits } from "../../shared/core/limits.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import type { Clock } from "../base/clock.ts";
import type { Store } from "../store/store.ts";
import type { Arenas } from "./arenas.ts";
import type { GroupCommit } from "./group-commit.ts";
import type { TickLoad } from "./tick-load.ts";
import type { Watchdog } from "./watchdog.ts";
import type { WorkerPool } from "../base/worker-pool.ts";

/** Random bytes that nobody can guess. */
export type Entropy = (bytes: number) => Buffer;

/** What the rooms of one process share. */
export interface Services {
  games: readonly Game[];
  store: Store;
  commits: GroupCommit;
  workers: WorkerPool;
  watchdog: Watchdog;
  tickLoad: TickLoad;
  /** The scenes that games can be played in. */
  arenas?: Arenas;
  clock: Clock;
  entropy: Entropy;
  limits: Limits;
  log: Logger;
  /** Whether each match that ends is noted in the store, for the program's `onMatchEnd`. */
  notesEndings?: boolean;
}

export function gameNamed({ games }: Pick<Services, "games">, id: string): Game {
  const game = games.find((known) => known.id === id);
  if (game) return game;
  const known = games.map((other) => other.id).join(", ");
  throw refusal("bad-request", `This server has no game "${excerpt(id)}". It has: ${known}.`);
}
