// A project is a folder whose package.json names games of its own, as `parea new` makes one.
import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import type { Game } from "../../../shared/core/game.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { projectRoot, settingIn } from "../../base/project-root.ts";
import type { HostedGame } from "../../games/hosted-game.ts";
import { type LoadedGame, loadGames, SHIPPED_GAMES } from "../games.ts";
import { revisionOf, SOURCE_FOLDER } from "./revision.ts";

const GAME_ID = /^[a-z0-9][a-z0-9-]{0,39}$/;
const EXAMPLE = `{"games": [{"rules": "src/rules.ts", "page": "src/play.tsx"}]}`;
const SETTING = z.strictObject({
  games: z
    .array(
      z.strictObject({
        rules: z.string(),
        page: z.string(),
        lobby: z.string().optional(),
        server: z.string().optional(),
      }),
    )
    .min(1),
});

export interface Project {
  root: string;
  /** Of the code that was loaded. */
  revision: string;
  /** The whole path of each game's modules. */
  sources: { rules: string; page: string; lobby?: string; server?: string }[];
  /** In the same order. */
  games: Game[];
  /** What a server loads each from. */
  modules: URL[];
}

export const NO_PROJECT = "This folder is not in a project with games of its own. Make one: parea new NAME";

/** Loads its rules too. */
export async function findProject(from = "."): Promise<Project | null> {
  const root = projectRoot(from);
  if (root === null) return null;
  const sources = sourcesIn(root);
  const revision = revisionOf(root);
  const shipped = (await loadGames(SHIPPED_GAMES, { packs: [] })).map(({ game }) => game);
  const games: Game[] = [];
  for (const { rules } of sources) games.push(await loadRules(root, rules, [...shipped, ...games]));
  await serverModulesOf(root);
  const modules = sources.map(({ rules, server }) => pathToFileURL(server ?? rules));
  return { root, revision, sources, games, modules };
}

/** The games of the project that this is run in, if any, and the shipped ones. */
export async function gamesHere(packs: string[] = []): Promise<LoadedGame[]> {
  return loadGames([...((await findProject())?.modules ?? []), ...SHIPPED_GAMES], { packs });
}

export async function serverModulesOf(root: string): Promise<HostedGame[]> {
  const modules: HostedGame[] = [];
  for (const path of sourcesIn(root).flatMap(({ server }) => server ?? [])) {
    const hosted = await defaultExportOf<HostedGame>(root, path);
    if (typeof hosted?.rules !== "function")
      throw new Failure(`${relative(root, path)} must give its game as: export default { rules() { … } }`);
    modules.push(hosted);
  }
  return modules;
}

export async function requireProject(from = "."): Promise<Project> {
  const project = await findProject(from);
  if (project) return project;
  throw new Failure(`${resolve(from)}: ${NO_PROJECT}`);
}

function sourcesIn(root: string): Project["sources"] {
  const setting = SETTING.safeParse(settingIn(join(root, "package.json"))).data;
  if (!setting) throw new Failure(`In package.json, "parea" must be like ${EXAMPLE}.`);
  return setting.games.map(({ rules, page, lobby, server }) => ({
    rules: sourceFile(root, rules),
    page: sourceFile(root, page),
    lobby: lobby && sourceFile(root, lobby),
    server: server && sourceFile(root, server),
  }));
}

function sourceFile(root: string, name: string): string {
  const path = resolve(root, name);
  if (!path.startsWith(join(root, SOURCE_FOLDER) + sep))
    throw new Failure(`package.json names ${name}, but a game's code belongs in ${SOURCE_FOLDER}/.`);
  if (!existsSync(path)) throw new Failure(`package.json names ${name}, and there is no such file.`);
  return path;
}

async function defaultExportOf<T>(root: string, path: string): Promise<T | undefined> {
  const module = (await import(pathToFileURL(path).href).catch((error: unknown) => {
    const place = placeOf(error, root) ?? relative(root, path);
    throw new Failure(`${place} does not load: ${messageOf(error)}${adviceOn(error)}`);
  })) as { default?: T };
  return module.default;
}

async function loadRules(root: string, path: string, others: Game[]): Promise<Game> {
  const name = relative(root, path);
  const game = await defaultExportOf<Game>(root, path);
  if (typeof game?.decide !== "function" || typeof game.job !== "function")
    throw new Failure(`${name} must give its game as: export default defineGame({ … })`);
  if (typeof game.id !== "string" || !GAME_ID.test(game.id))
    throw new Failure(`${name}: A game's id is up to 40 small Latin letters, digits and dashes.`);
  if (others.some(({ id }) => id === game.id))
    throw new Failure(`${name}: There is a game "${game.id}" already. Give this one another id.`);
  return game;
}

/** The first of the project's own lines that an error's stack names. */
function placeOf(error: unknown, root: string): string | undefined {
  const stack = (error instanceof Error && error.stack) || "";
  const [, after = ""] = stack.split(`${pathToFileURL(join(root, SOURCE_FOLDER)).href}/`);
  const place = /^\S+?:\d+/.exec(after)?.[0];
  return place && `${SOURCE_FOLDER}/${decodeURI(place)}`;
}

function adviceOn(error: unknown): string {
  return messageOf(error).startsWith("Cannot find package") ? ". Run: npm install" : "";
}
