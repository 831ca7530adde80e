import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { decodeText } from "../../shared/core/decode-text.ts";
import { Failure, messageOf } from "./failure.ts";

/** The folder of the nearest package.json in or above this one, if that names games. */
export function projectRoot(from = "."): string | null {
  const folder = resolve(from);
  const path = join(folder, "package.json");
  if (!existsSync(path)) return dirname(folder) === folder ? null : projectRoot(dirname(folder));
  return settingIn(path) === undefined ? null : realpathSync(folder);
}

/** The `parea` block of a package.json. */
export function settingIn(path: string): unknown {
  let text = "";
  try {
    text = decodeText(readFileSync(path));
    return (JSON.parse(text) as { parea?: unknown }).parea;
  } catch (error) {
    // Somebody else's broken file is no reason not to host.
    if (text.includes('"parea"')) throw new Failure(`${path} is not valid JSON: ${messageOf(error)}`);
    return undefined;
  }
}
