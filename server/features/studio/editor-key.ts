import { join } from "node:path";
import { Failure, messageOf } from "../../base/failure.ts";
import { keptSecret } from "../../base/secret.ts";

/** It is kept out of the workspace, which is served and shared, and out of the database, which is copied. */
export function editorKey(data: string): Promise<string> {
  const path = join(data, "editor-key");
  return keptSecret(path).catch((error: unknown) => {
    throw new Failure(
      `Cannot keep the editor link in ${path}: ${messageOf(error)}. To do without, add --no-studio.`,
    );
  });
}
