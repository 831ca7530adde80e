import type { Game } from "../../shared/core/game.ts";
import { Failure } from "../base/failure.ts";
import { workerFile } from "../base/threads.ts";
import { type HostedGame, type HostSettings, importGame } from "../games/hosted-game.ts";

export const SHIPPED_IDS = ["mines", "quest", "lanterns"] as const;

/** Projects were made before the other games were shipped, so there a project's own game of that id takes the place. */
export const RESERVED_IDS: readonly string[] = ["mines", "quest"];

export function shippedModule(id: string): URL {
  return workerFile(`../games/${id}/server`, import.meta.url);
}

export const SHIPPED_GAMES: readonly URL[] = SHIPPED_IDS.map(shippedModule);

/** All that a worker thread needs to make the same game. */
export interface GameModule {
  url: string;
  loaded: unknown;
}

export interface LoadedGame {
  game: Game;
  hosted?: HostedGame;
  module?: GameModule;
}

export async function loadGames(
  given: readonly (Game | URL)[],
  settings: HostSettings,
): Promise<LoadedGame[]> {
  const games: LoadedGame[] = [];
  for (const each of given) {
    const source = each instanceof URL ? each : await hostedForm(each);
    const loaded = source instanceof URL ? await loadModule(source, settings) : { game: source };
    const { id, version, choice } = loaded.game;
    if (games.some(({ game }) => game.id === id)) throw new Failure(`There are two games "${id}".`);
    // It is stored with every move, and a commit that fails on it would fail other rooms too.
    if (version !== (version | 0)) throw new Failure(`The version of "${id}" must be a whole number.`);
    if (choice && !choice.safeParse({}).success)
      throw new Failure(
        `The choice of "${id}" must accept {}: give each field a default, or make it optional.`,
      );
    games.push(loaded);
  }
  return games;
}

/** What "parea/games" exports is also for pages. A server has more of those games: their packs, and threads for slow work. */
async function hostedForm(game: Game): Promise<Game | URL> {
  if (!SHIPPED_IDS.some((id) => id === game.id)) return game;
  const { GAMES } = await import("../../shared/games/registry.ts");
  return GAMES.includes(game) ? shippedModule(game.id) : game;
}

async function loadModule(url: URL, settings: HostSettings): Promise<LoadedGame> {
  const hosted = await importGame(url);
  const loaded = await hosted.load?.(settings);
  return { game: await hosted.rules(loaded), hosted, module: { url: url.href, loaded } };
}
