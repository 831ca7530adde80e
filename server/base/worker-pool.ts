import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Game, Move, Seat, Strength } from "../../shared/core/game.ts";
import { carryOut, type WorkOrder } from "../../shared/core/match.ts";
import { parse } from "../../shared/core/parse.ts";
import { Random } from "../../shared/core/random.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { judge, type Judgement } from "../features/accounts/judge.ts";

const IDLE_THREAD_MS = 60_000;
const LONG_CONFIG_CHARACTERS = 1024;

interface Thought {
  view: unknown;
  seat: Seat;
  strength: Strength;
  seed: Uint8Array;
}

export type Task = { game: string } & ({ order: WorkOrder } | { thought: Thought } | { replay: string[] });

export interface ConfigTask {
  game: string;
  /** What the host gave the game beside its rules. */
  setup: unknown;
  config: unknown;
}

/** `null` from a worker that does not know the game. */
export type ConfigReading = { config: unknown } | { mistake: string } | null;

/** What a worker answers to a task for a game that it does not have. */
export const UNKNOWN_GAME = "\0unknown game";

/** What a worker does with a task. */
export function perform(game: Game, task: Task): unknown {
  if ("order" in task) return carryOut(game, task.order);
  if ("replay" in task) return judge(game, task.replay);
  const { view, seat, strength, seed } = task.thought;
  return game.bot(view, seat, strength, new Random(seed, "bot"));
}

/** Stops a command that has come to a job which is not done yet. */
export class NeedsWork extends Error {
  readonly order: WorkOrder;

  constructor(order: WorkOrder) {
    super("A job must be done first.");
    this.order = order;
  }
}

/** Threads for the games' slow work, started when they are first needed. */
export class WorkerPool {
  readonly #worker: URL;
  readonly #workerData: unknown;
  #pool: Piscina<unknown, unknown> | undefined;

  constructor(worker: URL, workerData?: unknown) {
    this.#worker = worker;
    this.#workerData = workerData;
  }

  carryOut(game: Game, order: WorkOrder): Promise<unknown> {
    return this.#run(game, { game: game.id, order });
  }

  think(game: Game, thought: Thought): Promise<Move | null> {
    return this.#run(game, { game: game.id, thought }) as Promise<Move | null>;
  }

  /** Verifies a replay on a thread, whatever the game. */
  judge(game: Game, replay: string[]): Promise<Judgement> {
    return this.#onThread(game, { game: game.id, replay }) as Promise<Judgement>;
  }

  /** Parses a config. A long one may hold a board or a pack, which can take tens of milliseconds to read. */
  async readConfig(game: Game & { setup?: unknown }, config: unknown): Promise<unknown> {
    const isLong = JSON.stringify(config).length > LONG_CONFIG_CHARACTERS;
    const task: ConfigTask = { game: game.id, setup: game.setup, config };
    const reading = isLong ? await this.call<ConfigReading>("readConfig", task) : null;
    if (reading === null) return parse(game.config, config, "config");
    if ("mistake" in reading) throw refusal("bad-request", reading.mistake);
    return reading.config;
  }

  /** Calls a function that the worker exports. */
  call<T>(name: string, argument: unknown): Promise<T> {
    const maxThreads = Math.max(2, availableParallelism() - 1);
    this.#pool ??= new Piscina({
      filename: this.#worker.href,
      workerData: this.#workerData,
      minThreads: 0,
      maxThreads,
      idleTimeout: IDLE_THREAD_MS,
      // When the cores are all taken, the rooms' thread goes first. Only Linux has a niceness for each thread.
      niceIncrement: process.platform === "linux" ? 10 : 0,
      // A thread that fails also fails its task. Unheard, this would end the process.
    }).on("error", () => {});
    return this.#pool.run(argument, { name }) as Promise<T>;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  /** A game with no slow work has quick bots too, and they are not worth a trip to a thread. */
  async #run(game: Game, task: Task): Promise<unknown> {
    return game.prepare === undefined ? perform(game, task) : this.#onThread(game, task);
  }

  async #onThread(game: Game, task: Task): Promise<unknown> {
    const result = await this.call("default", task);
    return result === UNKNOWN_GAME ? perform(game, task) : result;
  }
}
