import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../server/base/package-files.ts";
import type { Scratch } from "./borrowed.ts";

export const RELEASE = "59f448d";

/** Builds the release from git's history, with this checkout's packages. Gives its folder, or `null` without that history. */
export function buildRelease(scratch: Scratch): string | null {
  const folder = scratch.folder();
  const archive = join(folder, "release.tar");
  try {
    execFileSync("git", ["archive", "--output", archive, RELEASE], { cwd: PACKAGE_ROOT, stdio: "ignore" });
  } catch {
    return null;
  }
  execFileSync("tar", ["-xf", archive], { cwd: folder });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: folder, stdio: "inherit" });
  return folder;
}
