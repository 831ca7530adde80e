import { readFileSync } from "node:fs";
import { join } from "node:path";

/** This file is in `server/base/` when run from source, and in `dist/server/base/` when built. */
export const PACKAGE_ROOT = join(
  import.meta.dirname,
  import.meta.filename.endsWith(".ts") ? "../.." : "../../..",
);

export const CLIENT_SOURCE = join(PACKAGE_ROOT, "client");
export const CLIENT_FOLDER = join(PACKAGE_ROOT, "dist", "page");
export const CONTENT_FOLDER = join(PACKAGE_ROOT, "content");
export const TEMPLATE_FOLDER = join(PACKAGE_ROOT, "template");
/** A hash of all that the build was made from. */
export const BUILD_STAMP = join(PACKAGE_ROOT, "dist", ".built");

interface Manifest {
  version: string;
  files: string[];
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
  peerDependencies: Record<string, string>;
}

export function packageManifest(): Manifest {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as Manifest;
}

export function packageVersion(): string {
  return packageManifest().version;
}
