import { randomBytes } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Failure, messageOf } from "../../base/failure.ts";
import { replaceFile } from "./durable.ts";

const OWNER_ONLY = 0o600;

/**
 * The secret of the editor link. The host prints it at each start, so a hash would not do. It is kept out of the
 * workspace, which is served and shared, and out of the database, which is copied.
 */
export async function editorKey(data: string): Promise<string> {
  const path = join(data, "editor-key");
  const kept = (await readFile(path, "utf8").catch(() => "")).trim();
  if (/^[\w-]{32,}$/.test(kept)) return kept;
  const key = randomBytes(24).toString("base64url");
  try {
    await mkdir(data, { recursive: true });
    await replaceFile(path, `${key}\n`, OWNER_ONLY);
  } catch (error) {
    throw new Failure(
      `Cannot keep the editor link in ${path}: ${messageOf(error)}. To do without, add --no-studio.`,
    );
  }
  return key;
}
