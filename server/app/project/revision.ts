import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { BUILD_STAMP } from "../../base/package-files.ts";

/** All of a project's code is in here. */
export const SOURCE_FOLDER = "src";

/** Changes with the project's code, its packages, or the Parea that it runs on. */
export function revisionOf(root: string): string {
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
