import type { Game } from "../core/game.ts";
import { lanterns } from "./lanterns/game.ts";
import { mines } from "./mines/game.ts";
import { quest } from "./quest/game.ts";

/** The games that Parea ships. */
export const GAMES: readonly Game[] = [mines, quest, lanterns];
