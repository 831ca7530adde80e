import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Game } from "../../../shared/core/game.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { CLIENT_FOLDER } from "../../base/package-files.ts";
import { workerFile } from "../../base/threads.ts";
import { builtPage, type Page } from "../../http/pages.ts";
import { SHIPPED_IDS } from "../games.ts";
import type { BundleOrder } from "./bundle.ts";
import { pageOrderOf } from "./project-plugin.ts";
import { findProject, type Project, requireProject } from "./project.ts";

/** A process that has not been restarted yet still serves an earlier one. */
const PAGES_KEPT = 5;

/** The project that the option `page` names, if any. */
export async function projectFor(page: boolean | string): Promise<Project | null> {
  if (page === false) return null;
  return page === true ? findProject() : requireProject(page);
}

/** A project's page, or else the shipped one. It must be able to draw each of these games. */
export async function pageFor(project: Project | null, games: readonly Game[]): Promise<Page> {
  const drawn: readonly string[] = project
    ? [...project.games.map(({ id }) => id), ...project.shipped]
    : SHIPPED_IDS;
  const stranger = games.find(({ id }) => !drawn.includes(id));
  if (stranger)
    throw new Failure(
      `"page": It cannot draw the game "${stranger.id}". Name that game in the parea block of package.json.`,
    );
  return project ? builtPage(await projectPage(project), project.allow) : builtPage(CLIENT_FOLDER);
}

/** The folder of the project's page, which is built unless it is there. Several processes may ask at once. */
export async function projectPage(project: Project): Promise<string> {
  const shelf = join(project.root, ".parea", "pages");
  const folder = join(shelf, project.revision);
  if (existsSync(folder)) return folder;

  console.error("Building the page…");
  const outDir = scratchIn(shelf);
  try {
    await bundle({ ...pageOrderOf(project), outDir });
    renameSync(outDir, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
  dropOldPages(shelf);
  return folder;
}

function scratchIn(shelf: string): string {
  try {
    mkdirSync(shelf, { recursive: true });
    // A folder made by mkdtemp is its owner's alone, and an image is often run by another user.
    const scratch = mkdtempSync(join(shelf, ".building-"));
    rmSync(scratch, { recursive: true });
    return scratch;
  } catch (error) {
    throw new Failure(`The page cannot be built here: ${messageOf(error)}. Run "parea build" beforehand.`);
  }
}

async function bundle(order: BundleOrder): Promise<void> {
  const program = fileURLToPath(workerFile("bundle", import.meta.url));
  const child = spawn(process.execPath, [program, JSON.stringify(order)], {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NODE_ENV: "production" },
  });
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Failure("The page cannot be built; see above.");
}

function dropOldPages(shelf: string): void {
  const madeAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const newestFirst = readdirSync(shelf)
    .filter((name) => !name.startsWith("."))
    .map((name) => join(shelf, name))
    .sort((a, b) => madeAt(b) - madeAt(a));
  for (const path of newestFirst.slice(PAGES_KEPT)) rmSync(path, { recursive: true, force: true });
}
