// The entry of the threads that do the games' slow work.
import { pathToFileURL } from "node:url";
import { workerData } from "piscina";
import type { Game } from "../../shared/core/game.ts";
import { type GameTask, type GameTaskResult, within } from "../base/worker-pool.ts";
import { importGame } from "../games/hosted-game.ts";
import type { GameModule } from "./games.ts";
import { revisionOf, SOURCE_FOLDER } from "./project/revision.ts";

export interface WorkerData {
  games: Map<string, GameModule>;
  project?: { root: string; revision: string };
}

const { games, project } = workerData as WorkerData;
const loading = new Map<string, Promise<Game | null>>();

/** A thread starts later than its server. Once a project's code has been edited, the server's rules cannot be had. */
function isAsLoaded(url: string): boolean {
  if (!project || !url.startsWith(`${pathToFileURL(project.root).href}/${SOURCE_FOLDER}/`)) return true;
  return revisionOf(project.root) === project.revision;
}

async function load({ url, loaded }: GameModule): Promise<Game | null> {
  const game = isAsLoaded(url) ? await (await importGame(url)).rules(loaded) : null;
  return isAsLoaded(url) ? game : null;
}

export default async function work({
  game: id,
  url,
  name,
  argument,
  mostMs,
}: GameTask): Promise<GameTaskResult> {
  if (!loading.has(id))
    loading.set(
      id,
      load(games.get(id) as GameModule).catch(() => null),
    );
  const game = await loading.get(id);
  const module = (await import(url)) as Record<string, (game: Game, argument: unknown) => unknown>;
  return game ? { value: within(mostMs, () => module[name]?.(game, argument)) } : null;
}
