// The worker thread that does the shipped games' slow work.
import type { Game } from "../shared/core/game.ts";
import { GAMES } from "../shared/games/registry.ts";
import { perform, type Task } from "./rooms/workshop.ts";

export default function work(task: Task): unknown {
  const game = GAMES.find(({ id }) => id === task.game);
  return game === undefined && "replay" in task ? null : perform(game as Game, task);
}
