// A project is a folder whose package.json names games of its own, as `parea new` makes one.
import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Game } from "../../../shared/core/game.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { projectRoot, settingIn } from "../../base/project-root.ts";
import { asHosted, type HostedGame } from "../../games/hosted-game.ts";
import {
  type LoadedGame,
  loadGames,
  RESERVED_IDS,
  SHIPPED_GAMES,
  SHIPPED_IDS,
  shippedModule,
} from "../games.ts";
import { FEATURE_NAMES, type FeatureName } from "../options.ts";
import { revisionOf, SOURCE_FOLDER } from "./revision.ts";
import { type ProjectSettings, readSettings } from "./settings.ts";

const GAME_ID = /^[a-z0-9][a-z0-9-]{0,39}$/;

export interface Project extends Pick<ProjectSettings, "title" | "allow"> {
  root: string;
  /** Of the code that was loaded. */
  revision: string;
  /** The whole path of each of its own games' modules. */
  sources: ProjectSettings["games"];
  /** In the same order. */
  games: Game[];
  /** Whole paths too. */
  logo?: string;
  stylesheet?: string;
  /** The ids of the shipped games that it keeps. */
  shipped: string[];
  features: FeatureName[];
  /** What a server loads its games from: its own, and then the shipped ones. */
  modules: URL[];
}

export const NO_PROJECT = "This folder is not in a project with games of its own. Make one: parea new NAME";

/** Loads its rules too. */
export async function findProject(from = "."): Promise<Project | null> {
  const root = projectRoot(from);
  if (root === null) return null;
  const { games: sources, keep, ...look } = settingsIn(root);
  const revision = revisionOf(root);
  const kept = SHIPPED_IDS.filter((id) => keep.includes(id));
  const reserved = kept.filter((id) => RESERVED_IDS.includes(id));
  const games: Game[] = [];
  for (const { rules } of sources)
    games.push(await loadRules(root, rules, [...reserved, ...games.map(({ id }) => id)]));
  const shipped = kept.filter((id) => !games.some((game) => game.id === id));
  await serverModulesOf(root);
  const modules = [
    ...sources.map(({ rules, server }) => pathToFileURL(server ?? rules)),
    ...shipped.map(shippedModule),
  ];
  const features = FEATURE_NAMES.filter((name) => keep.includes(name));
  return { ...look, root, revision, sources, games, shipped, features, modules };
}

/** The games of the project that this is run in, or else the shipped ones. */
export async function gamesHere(packs: string[] = []): Promise<LoadedGame[]> {
  return loadGames((await findProject())?.modules ?? SHIPPED_GAMES, { packs });
}

export async function serverModulesOf(root: string): Promise<HostedGame[]> {
  const modules: HostedGame[] = [];
  for (const path of settingsIn(root).games.flatMap(({ server }) => server ?? [])) {
    const hosted = asHosted(await defaultExportOf(root, path));
    if (!hosted)
      throw new Failure(
        `${relative(root, path)} must give its game as: export default { ...game, decks }, or { rules() { … } }`,
      );
    modules.push(hosted);
  }
  return modules;
}

export async function requireProject(from = "."): Promise<Project> {
  const project = await findProject(from);
  if (project) return project;
  throw new Failure(`${resolve(from)}: ${NO_PROJECT}`);
}

/** With whole paths. */
function settingsIn(root: string): ProjectSettings {
  const settings = readSettings(settingIn(join(root, "package.json")));
  const whole = (name: string | undefined): string | undefined => name && sourceFile(root, name);
  const games = settings.games.map(({ rules, page, lobby, server }) => ({
    rules: sourceFile(root, rules),
    page: whole(page),
    lobby: whole(lobby),
    server: whole(server),
  }));
  return { ...settings, games, logo: whole(settings.logo), stylesheet: whole(settings.stylesheet) };
}

function sourceFile(root: string, name: string): string {
  const path = resolve(root, name);
  if (!path.startsWith(join(root, SOURCE_FOLDER) + sep))
    throw new Failure(`package.json names ${name}, but that belongs in ${SOURCE_FOLDER}/.`);
  if (!existsSync(path)) throw new Failure(`package.json names ${name}, and there is no such file.`);
  return path;
}

async function defaultExportOf<T>(root: string, path: string): Promise<T | undefined> {
  const module = (await import(pathToFileURL(path).href).catch((error: unknown) => {
    const place = placeOf(error, root) ?? relative(root, path);
    throw new Failure(`${place} does not load: ${messageOf(error)}${adviceOn(error)}`, { cause: error });
  })) as { default?: T };
  return module.default;
}

async function loadRules(root: string, path: string, takenIds: string[]): Promise<Game> {
  const name = relative(root, path);
  const game = await defaultExportOf<Game>(root, path);
  if (typeof game?.decide !== "function" || typeof game.job !== "function")
    throw new Failure(`${name} must give its game as: export default defineGame({ … })`);
  if (typeof game.id !== "string" || !GAME_ID.test(game.id))
    throw new Failure(`${name}: A game's id is up to 40 small Latin letters, digits and dashes.`);
  if (takenIds.includes(game.id))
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
