// What a room has a worker thread do for its game. The threads load this module too.
import type { Game, Move, Seat, Strength } from "../../shared/core/game.ts";
import { copyJson } from "../../shared/core/json.ts";
import { carryOut, type WorkOrder } from "../../shared/core/match.ts";
import { RulesFault } from "../../shared/core/rules-fault.ts";
import { parse } from "../../shared/core/parse.ts";
import { Random } from "../../shared/core/random.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { wasEndless, within } from "../base/worker-pool.ts";
import type { LoadedMatch } from "./loaded-match.ts";
import type { Services } from "./services.ts";
import type { RulesCall } from "./watchdog.ts";

const LONG_CONFIG_CHARACTERS = 1024;

export type ForJobs = Pick<Services, "workers" | "watchdog" | "limits">;

interface Thought {
  view: unknown;
  seat: Seat;
  strength: Strength;
  seed: Uint8Array;
}

/** A call that had to be stopped is not made again. */
async function onThread<Argument, Result>(
  { workers, watchdog, limits }: ForJobs,
  call: RulesCall,
  work: (game: Game, argument: Argument) => Result,
  argument: Argument,
): Promise<Result> {
  watchdog.requireUnbarred(call);
  try {
    return await workers.runFor(call.game, import.meta.url, work, argument, limits.jobMs);
  } catch (error) {
    if (wasEndless(error)) watchdog.bar(call, error);
    throw error;
  }
}

export function carryOutJob(services: ForJobs, call: RulesCall, order: WorkOrder): Promise<unknown> {
  return onThread(services, call, doJob, order).catch((cause: unknown) => {
    throw new RulesFault(call.game, "in a job", cause);
  });
}

/** A game with no slow work has quick bots too, and they are not worth a trip to a thread. */
export async function askBot(
  services: Services,
  { game, record }: LoadedMatch,
  thought: Thought,
): Promise<Move | null> {
  const call = { game, match: record.id, what: `for the move of the bot in seat ${thought.seat}` };
  try {
    if (game.prepare) return await onThread(services, call, think, thought);
    return services.watchdog.run(call, () => think(game, thought));
  } catch (cause) {
    throw new RulesFault(game, "in a bot", cause);
  }
}

/** A long config may hold a board or a pack, which can take tens of milliseconds to read. */
export async function readConfig(
  { workers, limits, arenas }: Services,
  game: Game,
  given: unknown,
): Promise<unknown> {
  const config = arenas ? await arenas.fillIn(game, given) : given;
  const isLong = JSON.stringify(given).length > LONG_CONFIG_CHARACTERS;
  const reading = isLong
    ? await workers.runFor(game, import.meta.url, parseConfig, config, limits.jobMs)
    : within(limits.rulesMs, () => parseConfig(game, config));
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
