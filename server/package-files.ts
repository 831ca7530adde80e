import { readFileSync } from "node:fs";
import { join } from "node:path";

/** This file is in `server/` when run from source, and in `dist/server/` when built. */
const ROOT = join(import.meta.dirname, import.meta.filename.endsWith(".ts") ? ".." : "../..");

export const CLIENT_FOLDER = join(ROOT, "dist", "client");
export const CONTENT_FOLDER = join(ROOT, "content");

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string }).version;
}
