import type { Game } from "../../shared/core/game.ts";
import { Failure } from "../base/failure.ts";
import { workerFile } from "../base/threads.ts";
import { type HostedGame, type HostSettings, importGame } from "../games/hosted-game.ts";

export const SHIPPED_GAMES: readonly URL[] = [
  workerFile("../games/mines/server", import.meta.url),
  workerFile("../games/quest/server", import.meta.url),
];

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
    const loaded = each instanceof URL ? await loadModule(each, settings) : { game: each };
    const { id, version } = loaded.game;
    if (games.some(({ game }) => game.id === id)) throw new Failure(`There are two games "${id}".`);
    // It is stored with every move, and a commit that fails on it would fail other rooms too.
    if (version !== (version | 0)) throw new Failure(`The version of "${id}" must be a whole number.`);
    games.push(loaded);
  }
  return games;
}

async function loadModule(url: URL, settings: HostSettings): Promise<LoadedGame> {
  const hosted = await importGame(url);
  const loaded = await hosted.load?.(settings);
  return { game: await hosted.rules(loaded), hosted, module: { url: url.href, loaded } };
}
