import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Content format 1: a scene with every kind of line, and all that it needs. These files are never made again. */
export const CONTENT_1 = join(import.meta.dirname, "../features/content/fixtures/content-1");

/** A copy of it that a test can change. */
export function contentCopy(scratch, files = {}) {
  const folder = join(scratch.folder(), "content");
  const write = (name, bytes) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  };
  cpSync(CONTENT_1, folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);
  return { folder, write };
}
