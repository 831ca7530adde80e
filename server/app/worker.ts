// The worker thread that does the games' slow work.
import { workerData } from "piscina";
import { parse } from "../../shared/core/parse.ts";
import { Refusal } from "../../shared/core/refusal.ts";
import type { Pack } from "../../shared/games/quest/pack/pack.ts";
import { GAMES } from "../../shared/games/registry.ts";
import { hostedGames } from "../games/quest/hosted.ts";
import { gamesAsLoaded, type Project } from "./project/project.ts";
import {
  type ConfigReading,
  type ConfigTask,
  perform,
  type Task,
  UNKNOWN_GAME,
} from "../base/worker-pool.ts";

export { drawIsland } from "../features/content/island.ts";

const ownGames = workerData ? await gamesAsLoaded(workerData as Project) : [];

export function readConfig({ game: id, setup = [], config }: ConfigTask): ConfigReading {
  const game = [...ownGames, ...hostedGames(setup as Pack[])].find((known) => known.id === id);
  try {
    return game ? { config: parse(game.config, config, "config") } : null;
  } catch (error) {
    if (error instanceof Refusal) return { mistake: error.message };
    throw error;
  }
}

export default function work(task: Task): unknown {
  const game = [...ownGames, ...GAMES].find(({ id }) => id === task.game);
  return game ? perform(game, task) : UNKNOWN_GAME;
}
