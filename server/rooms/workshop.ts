import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Game, Move, Seat, Strength } from "../../shared/core/game.ts";
import { carryOut, type WorkOrder } from "../../shared/core/match.ts";
import { Random } from "../../shared/core/random.ts";
import { judge, type Judgement } from "../people/judge.ts";

const IDLE_THREAD_MS = 60_000;

interface Thought {
  view: unknown;
  seat: Seat;
  strength: Strength;
  seed: Uint8Array;
}

export type Task = { game: string } & ({ order: WorkOrder } | { thought: Thought } | { replay: string[] });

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
export class Workshop {
  readonly #worker: URL;
  #pool: Piscina<Task, unknown> | undefined;

  constructor(worker: URL) {
    this.#worker = worker;
  }

  carryOut(game: Game, order: WorkOrder): Promise<unknown> {
    return this.#run(game, { game: game.id, order });
  }

  think(game: Game, thought: Thought): Promise<Move | null> {
    return this.#run(game, { game: game.id, thought }) as Promise<Move | null>;
  }

  /** Verifies a replay on a thread, whatever the game. Only one that the worker does not know is done here. */
  async judge(game: Game, replay: string[]): Promise<Judgement> {
    const task = { game: game.id, replay };
    return ((await this.#onThread(task)) ?? perform(game, task)) as Judgement;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  /** A game with no slow work has quick bots too, and they are not worth a trip to a thread. */
  async #run(game: Game, task: Task): Promise<unknown> {
    return game.prepare === undefined ? perform(game, task) : this.#onThread(task);
  }

  #onThread(task: Task): Promise<unknown> {
    const maxThreads = Math.max(2, availableParallelism() - 1);
    this.#pool ??= new Piscina({
      filename: this.#worker.href,
      minThreads: 0,
      maxThreads,
      idleTimeout: IDLE_THREAD_MS,
    });
    return this.#pool.run(task);
  }
}
