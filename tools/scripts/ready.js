// Installs and builds whatever is missing or stale.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD, fingerprint, INSTALL, isFresh, ROOT, run } from "./checkout.js";

if (!isFresh(INSTALL)) {
  console.error("Installing what Parea needs…");
  // `npm ci` would empty node_modules, and the Node that runs this script may live there.
  const install = existsSync(join(ROOT, "node_modules")) ? "install --no-save" : "ci";
  const flags = "--include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error";
  run(`npm ${install} ${flags}`, [], { shell: true });
  writeFileSync(join(ROOT, INSTALL.stamp), fingerprint(INSTALL));
}

if (!isFresh(BUILD)) {
  console.error("Building…");
  run(process.execPath, ["tools/scripts/build.js"]);
}
