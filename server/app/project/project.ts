// A project is a folder whose package.json names games of its own, as `parea new` makes one.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { decodeText } from "../../../shared/core/decode-text.ts";
import type { Game } from "../../../shared/core/game.ts";
import { GAMES } from "../../../shared/games/registry.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { revisionOf, SOURCE_FOLDER } from "./revision.ts";

const GAME_ID = /^[a-z0-9][a-z0-9-]{0,39}$/;
const EXAMPLE = `{"games": [{"rules": "src/rules.ts", "page": "src/play.tsx"}]}`;
const SETTING = z.strictObject({
  games: z
    .array(z.strictObject({ rules: z.string(), page: z.string(), lobby: z.string().optional() }))
    .min(1),
});

export interface Project {
  root: string;
  /** Of the code that was loaded. */
  revision: string;
  /** The whole path of each game's modules. */
  sources: { rules: string; page: string; lobby?: string }[];
  /** In the same order. */
  games: Game[];
}

export const NO_PROJECT = "This folder is not in a project with games of its own. Make one: parea new NAME";

/** The folder of the nearest package.json in or above this one, if that names games. */
export function projectRoot(from = "."): string | null {
  const folder = resolve(from);
  const path = join(folder, "package.json");
  if (!existsSync(path)) return dirname(folder) === folder ? null : projectRoot(dirname(folder));
  return settingIn(path) === undefined ? null : realpathSync(folder);
}

/** Loads its rules too. */
export async function findProject(from = "."): Promise<Project | null> {
  const root = projectRoot(from);
  if (root === null) return null;
  const setting = SETTING.safeParse(settingIn(join(root, "package.json"))).data;
  if (!setting) throw new Failure(`In package.json, "parea" must be like ${EXAMPLE}.`);
  const sources = setting.games.map(({ rules, page, lobby }) => ({
    rules: sourceFile(root, rules),
    page: sourceFile(root, page),
    lobby: lobby === undefined ? undefined : sourceFile(root, lobby),
  }));
  const revision = revisionOf(root);
  const games: Game[] = [];
  for (const { rules } of sources) games.push(await loadRules(root, rules, [...GAMES, ...games]));
  return { root, revision, sources, games };
}

/** For a thread that starts later than its server. Once the code has been edited, the server's rules cannot be had. */
export async function gamesAsLoaded({ root, revision }: Pick<Project, "root" | "revision">): Promise<Game[]> {
  try {
    const project = revisionOf(root) === revision ? await findProject(root) : null;
    return project?.revision === revision ? project.games : [];
  } catch {
    return [];
  }
}

export async function requireProject(from = "."): Promise<Project> {
  const project = await findProject(from);
  if (project) return project;
  throw new Failure(`${resolve(from)}: ${NO_PROJECT}`);
}

function settingIn(path: string): unknown {
  let text = "";
  try {
    text = decodeText(readFileSync(path));
    return (JSON.parse(text) as { parea?: unknown }).parea;
  } catch (error) {
    // Somebody else's broken file is no reason not to host.
    if (text.includes('"parea"')) throw new Failure(`${path} is not valid JSON: ${messageOf(error)}`);
    return undefined;
  }
}

function sourceFile(root: string, name: string): string {
  const path = resolve(root, name);
  if (!path.startsWith(join(root, SOURCE_FOLDER) + sep))
    throw new Failure(`package.json names ${name}, but a game's code belongs in ${SOURCE_FOLDER}/.`);
  if (!existsSync(path)) throw new Failure(`package.json names ${name}, and there is no such file.`);
  return path;
}

async function loadRules(root: string, path: string, others: Game[]): Promise<Game> {
  const name = relative(root, path);
  const { default: game } = (await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw new Failure(`${placeOf(error, root) ?? name} does not load: ${messageOf(error)}${adviceOn(error)}`);
  })) as { default?: Game };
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
