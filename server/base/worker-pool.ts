import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Game } from "../../shared/core/game.ts";

const IDLE_THREAD_MS = 60_000;

/** What the threads' entry is asked: to call a module's function with a game and an argument. */
export interface GameTask {
  game: string;
  url: string;
  name: string;
  argument: unknown;
}

/** `null` from a thread that cannot load the game. */
export type GameTaskResult = { value: unknown } | null;

/**
 * Threads for slow work, started when they are first needed. The work is a function that the module at `url`
 * exports under its own name, and it takes and gives plain data.
 */
export class WorkerPool {
  readonly #entry: URL;
  readonly #workerData: { games: Map<string, unknown> };
  #pool: Piscina<unknown, unknown> | undefined;

  /** `workerData.games` tells the entry how to load each game that it can, by its id. */
  constructor(entry: URL, workerData: { games: Map<string, unknown> }) {
    this.#entry = entry;
    this.#workerData = workerData;
  }

  run<Argument, Result>(
    url: string,
    work: (argument: Argument) => Result,
    argument: Argument,
  ): Promise<Result> {
    return this.#threads.run(argument, { filename: url, name: work.name }) as Promise<Result>;
  }

  /** The same with a game. If the threads do not have it, the work is done here. */
  async runFor<Argument, Result>(
    game: Game,
    url: string,
    work: (game: Game, argument: Argument) => Result,
    argument: Argument,
  ): Promise<Result> {
    if (!this.#workerData.games.has(game.id)) return work(game, argument);
    const task: GameTask = { game: game.id, url, name: work.name, argument };
    const result = (await this.#threads.run(task)) as GameTaskResult;
    return result ? (result.value as Result) : work(game, argument);
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  get #threads(): Piscina<unknown, unknown> {
    this.#pool ??= new Piscina({
      filename: this.#entry.href,
      workerData: this.#workerData,
      minThreads: 0,
      maxThreads: Math.max(2, availableParallelism() - 1),
      idleTimeout: IDLE_THREAD_MS,
      // When the cores are all taken, the rooms' thread goes first. Only Linux has a niceness for each thread.
      niceIncrement: process.platform === "linux" ? 10 : 0,
      // A thread that fails also fails its task. Unheard, this would end the process.
    }).on("error", () => {});
    return this.#pool;
  }
}
