// A project's build puts its own games in the place of this file. See server/app/project/project-plugin.ts.
import type { Game } from "../../../shared/core/game.ts";

export const PROJECT_GAMES: readonly Game[] = [];
