import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure, messageOf } from "../failure.ts";
import { BUILD_STAMP } from "../package-files.ts";
import { workerFile } from "../threads.ts";
import type { BundleOrder } from "./bundle.ts";
import { type Project, SOURCE_FOLDER } from "./project.ts";

/** A process that has not been restarted yet still serves an earlier one. */
const PAGES_KEPT = 5;

/** The folder of the project's page, which is built unless it is there. Several processes may ask at once. */
export async function projectPage(project: Project, isDraft = false): Promise<string> {
  const shelf = join(project.root, ".parea", isDraft ? "drafts" : "pages");
  const folder = join(shelf, fingerprint(project.root));
  if (existsSync(folder)) return folder;

  console.error("Building the page…");
  const outDir = scratchIn(shelf);
  try {
    const games = project.sources.map((files, i) => ({ ...files, id: project.games[i]?.id ?? "" }));
    await bundle({ games, outDir, isDraft });
    renameSync(outDir, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
  dropOldPages(shelf);
  return folder;
}

function fingerprint(root: string): string {
  const source = readdirSync(join(root, SOURCE_FOLDER), { recursive: true, encoding: "utf8" })
    .filter((name) => !name.endsWith(".test.ts"))
    .map((name) => join(SOURCE_FOLDER, name));
  const hash = createHash("sha256").update(existsSync(BUILD_STAMP) ? readFileSync(BUILD_STAMP) : "");
  for (const name of ["package.json", "package-lock.json", ...source.sort()]) {
    const path = join(root, name);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(name).update(readFileSync(path));
  }
  return hash.digest("hex").slice(0, 16);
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
