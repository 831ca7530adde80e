import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { Game, Move, Seat, Strength } from "../../shared/core/game.ts";
import { carryOut, type WorkOrder } from "../../shared/core/match.ts";
import { Random } from "../../shared/core/random.ts";

const IDLE_THREAD_MS = 60_000;

interface Thought {
  view: unknown;
  seat: Seat;
  strength: Strength;
  seed: Uint8Array;
}

export type Task = { game: string } & ({ order: WorkOrder } | { thought: Thought });

/** What a worker does with a task. */
export function perform(game: Game, task: Task): unknown {
  if ("order" in task) return carryOut(game, task.order);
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

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }

  /** A game with no slow work has quick bots too, and they are not worth a trip to a thread. */
  async #run(game: Game, task: Task): Promise<unknown> {
    if (game.prepare === undefined) return perform(game, task);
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
