import "./no-eval.ts";
import type { Game } from "../../../shared/core/game.ts";
import { PROJECT_GAMES } from "../project/rules.ts";

/** Each shipped game is loaded by itself, so that a project's build can leave it out. */
export async function rulesOf(game: string): Promise<Game | undefined> {
  const own = PROJECT_GAMES.find(({ id }) => id === game);
  if (own) return own;
  if (!import.meta.env.DROPS_MINES && game === "mines")
    return (await import("../../../shared/games/mines/game.ts")).mines;
  if (!import.meta.env.DROPS_QUEST && game === "quest")
    return (await import("../../../shared/games/quest/game.ts")).quest;
  if (!import.meta.env.DROPS_LANTERNS && game === "lanterns")
    return (await import("../../../shared/games/lanterns/game.ts")).lanterns;
  return undefined;
}
