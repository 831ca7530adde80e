// What the scripts know about the checkout. They run on Node 20, before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const INSTALL = { stamp: "node_modules/.parea-installed", inputs: ["package-lock.json"] };
export const BUILD = {
  stamp: "dist/.built",
  inputs: [
    "shared",
    "server",
    "client",
    "package-lock.json",
    "vite.config.ts",
    "tools/scripts/slim-phaser.ts",
    "tools/scripts/phaser-parts.js",
    "tsconfig.json",
    "tsconfig.build.json",
    "tsconfig.types.json",
    "package.json",
  ],
};

function* filesIn(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) yield path;
  else for (const name of readdirSync(join(ROOT, path)).sort()) yield* filesIn(`${path}/${name}`);
}

export function fingerprint({ inputs }) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap((input) => [...filesIn(input)])) {
    if (!file.endsWith(".test.ts")) hash.update(file).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest("hex");
}

export function isFresh(step) {
  const stamp = join(ROOT, step.stamp);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(step);
}

/** Its output goes to stderr, so that stdout stays the command's own. A failure ends this process too. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options });
  if (status === 0) return;
  console.error(
    `parea: "${[command, ...args].join(" ")}" failed${error ? `: ${error.message}` : "; see above."}`,
  );
  process.exit(1);
}
