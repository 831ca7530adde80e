import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure } from "../../base/failure.ts";
import { PACKAGE_ROOT, packageManifest } from "../../base/package-files.ts";
import { npm } from "./npm.ts";

/**
 * Packs the Parea that is running into a folder, and gives the file's name. A checkout can change, a
 * tarball be deleted and a branch move on, so a project keeps a copy of its own.
 */
export function packOwnTarball(folder: string): string {
  const staging = mkdtempSync(join(tmpdir(), "parea-pack-"));
  try {
    // It is built already, and `npm pack` would run `prepare`.
    const manifest = { ...packageManifest(), scripts: undefined };
    for (const name of [...manifest.files, "README.md", "LICENSE"]) {
      const path = join(PACKAGE_ROOT, name);
      if (existsSync(path)) cpSync(path, join(staging, name), { recursive: true });
    }
    writeFileSync(join(staging, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    const file =
      npm(staging, "pack --loglevel=error > packed.log") &&
      readdirSync(staging).find((name) => name.endsWith(".tgz"));
    if (!file)
      throw new Failure('"npm pack" failed, so the project cannot have its copy of Parea; see above.');
    mkdirSync(folder, { recursive: true });
    cpSync(join(staging, file), join(folder, file));
    return file;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
