import "./no-eval.ts";
import type { Game } from "../../../shared/core/game.ts";
import { GAMES } from "../../../shared/games/registry.ts";
import { PROJECT_GAMES } from "../project/rules.ts";

export function rulesOf(game: string): Game | undefined {
  return [...PROJECT_GAMES, ...GAMES].find(({ id }) => id === game);
}
