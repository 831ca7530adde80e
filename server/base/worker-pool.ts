import { availableParallelism } from "node:os";
import { runInThisContext } from "node:vm";
import { Piscina } from "piscina";
import type { Game } from "../../shared/core/game.ts";
import { BACKGROUND_NICENESS } from "./threads.ts";

const IDLE_THREAD_MS = 60_000;
/** A game's work that is not done by then begins again on threads of its own, where it holds up no quick work. */
const QUICK_MS = 2000;
/** On the rooms' thread, where it holds up everything. */
const MOST_MS_HERE = 8000;

type Lane = "quick" | "slow";

/** What the threads' entry is asked: to call a module's function with a game and an argument. */
export interface GameTask {
  game: string;
  url: string;
  name: string;
  argument: unknown;
  mostMs: number;
}

const ENDLESS = "ERR_SCRIPT_EXECUTION_TIMEOUT";
const WORK = "pareaWork";

/** Ends the work once it has run that long. To set this up takes a thread, which is too slow for every move. */
export function within<T>(mostMs: number, work: () => T): T {
  Reflect.set(globalThis, WORK, work);
  try {
    return runInThisContext(`${WORK}()`, { timeout: Math.min(mostMs, 1e9), displayErrors: false }) as T;
  } catch (error) {
    // An error's code does not cross from a thread, but its cause does.
    if ((error as { code?: string } | null)?.code !== ENDLESS) throw error;
    throw new Error(`It was stopped after ${mostMs} ms.`, { cause: ENDLESS });
  } finally {
    Reflect.deleteProperty(globalThis, WORK);
  }
}

export function wasEndless(error: unknown): boolean {
  return error instanceof Error && error.cause === ENDLESS;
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
  readonly #pools: Partial<Record<Lane, Piscina<unknown, unknown>>> = {};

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
    return this.#threads("quick").run(argument, { filename: url, name: work.name }) as Promise<Result>;
  }

  /** The same with a game, whose code may never end. If the threads do not have it, the work is done here. */
  async runFor<Argument, Result>(
    game: Game,
    url: string,
    work: (game: Game, argument: Argument) => Result,
    argument: Argument,
    mostMs: number,
  ): Promise<Result> {
    const workHere = (): Result => within(Math.min(mostMs, MOST_MS_HERE), () => work(game, argument));
    if (!this.#workerData.games.has(game.id)) return workHere();
    const task: GameTask = { game: game.id, url, name: work.name, argument, mostMs };
    const result = (await this.#threads("quick")
      .run({ ...task, mostMs: Math.min(mostMs, QUICK_MS) })
      .catch((error: unknown) => {
        if (!wasEndless(error) || mostMs <= QUICK_MS) throw error;
        return this.#threads("slow").run(task);
      })) as GameTaskResult;
    return result ? (result.value as Result) : workHere();
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#pools).map((pool) => pool.destroy()));
  }

  #threads(lane: Lane): Piscina<unknown, unknown> {
    return (this.#pools[lane] ??= new Piscina({
      filename: this.#entry.href,
      workerData: this.#workerData,
      minThreads: 0,
      maxThreads: Math.max(2, availableParallelism() - 1),
      idleTimeout: IDLE_THREAD_MS,
      niceIncrement: BACKGROUND_NICENESS,
      // A thread that fails also fails its task. Unheard, this would end the process.
    }).on("error", () => {}));
  }
}
