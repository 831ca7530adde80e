import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { RequestHandler } from "express";

const fold = (name: string): string => name.normalize("NFC").toLowerCase();

/** Follows the names through the folder's own listings, in any letter case. So nothing outside it can be named. */
async function findIn(root: string, names: string[]): Promise<string | null> {
  let found = "";
  for (const name of names) {
    const listed = await readdir(join(root, found)).catch((): string[] => []);
    const match = listed.includes(name) ? name : listed.find((other) => fold(other) === fold(name));
    if (match === undefined) return null;
    found = join(found, match);
  }
  return found;
}

/** Serves a file from the first content tree that has it. */
export function contentFiles(trees: readonly string[]): RequestHandler<{ path: string[] }> {
  return async (request, response, next) => {
    for (const root of trees) {
      const file = await findIn(root, request.params.path);
      if (file !== null)
        return response.sendFile(file, { root }, (error) => error && !response.headersSent && next());
    }
    next();
  };
}
