import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure, messageOf } from "../../base/failure.ts";
import { workerFile } from "../../base/threads.ts";
import type { BundleOrder } from "./bundle.ts";
import type { Project } from "./project.ts";

/** A process that has not been restarted yet still serves an earlier one. */
const PAGES_KEPT = 5;

/** The folder of the project's page, which is built unless it is there. Several processes may ask at once. */
export async function projectPage(project: Project, isDraft = false): Promise<string> {
  const shelf = join(project.root, ".parea", isDraft ? "drafts" : "pages");
  const folder = join(shelf, project.revision);
  if (existsSync(folder)) return folder;

  console.error("Building the page…");
  const outDir = scratchIn(shelf);
  try {
    const games = project.sources.map((files, i) => ({ ...files, id: project.games[i]?.id ?? "" }));
    await bundle({ root: project.root, games, outDir, isDraft });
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
