// What a room has a worker thread do for its game. The threads load this module too.
import type { Game, Move, Seat, Strength } from "../../shared/core/game.ts";
import { copyJson } from "../../shared/core/json.ts";
import { carryOut, RulesFault, type WorkOrder } from "../../shared/core/match.ts";
import { parse } from "../../shared/core/parse.ts";
import { Random } from "../../shared/core/random.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import type { WorkerPool } from "../base/worker-pool.ts";

const LONG_CONFIG_CHARACTERS = 1024;

interface Thought {
  view: unknown;
  seat: Seat;
  strength: Strength;
  seed: Uint8Array;
}

export function carryOutJob(workers: WorkerPool, game: Game, order: WorkOrder): Promise<unknown> {
  return workers.runFor(game, import.meta.url, doJob, order).catch((cause: unknown) => {
    throw new RulesFault(game, "in a job", cause);
  });
}

/** A game with no slow work has quick bots too, and they are not worth a trip to a thread. */
export async function askBot(workers: WorkerPool, game: Game, thought: Thought): Promise<Move | null> {
  try {
    return game.prepare ? await workers.runFor(game, import.meta.url, think, thought) : think(game, thought);
  } catch (cause) {
    throw new RulesFault(game, "in a bot", cause);
  }
}

/** A long config may hold a board or a pack, which can take tens of milliseconds to read. */
export async function readConfig(workers: WorkerPool, game: Game, config: unknown): Promise<unknown> {
  const isLong = JSON.stringify(config).length > LONG_CONFIG_CHARACTERS;
  const reading = isLong
    ? await workers.runFor(game, import.meta.url, parseConfig, config)
    : parseConfig(game, config);
  if ("mistake" in reading) throw refusal("bad-request", reading.mistake);
  return reading.config;
}

export function doJob(game: Game, order: WorkOrder): unknown {
  return carryOut(game, order);
}

export function think(game: Game, { view, seat, strength, seed }: Thought): Move | null {
  return game.bot(view, seat, strength, new Random(seed, "bot"));
}

/** A `Refusal` would not cross from a thread as one. */
export function parseConfig(game: Game, config: unknown): { config: unknown } | { mistake: string } {
  try {
    return { config: copyJson(parse(game.config, config, "config")) };
  } catch (error) {
    if (error instanceof Refusal) return { mistake: error.message };
    throw error;
  }
}
