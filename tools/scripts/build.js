// Builds the server, the client and the public declarations into dist/. npm runs it as `prepare`: after an install, and before a pack.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { node24 } from "../../bin/node24.js";
import { BUILD, fingerprint, INSTALL, isFresh, ROOT, run } from "./checkout.js";

// The first `npx parea` in a clone runs `prepare` too, perhaps beside a host that is serving dist/.
if (process.env.npm_command === "exec" && isFresh(BUILD)) process.exit();

const built = fingerprint(BUILD);
rmSync(join(ROOT, "dist"), { recursive: true, force: true });
for (const project of ["tsconfig.build.json", "tsconfig.types.json"])
  run(node24(), ["node_modules/typescript/bin/tsc", "--project", project]);
run(node24(), ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"], {
  env: { ...process.env, NODE_ENV: "production" },
});

writeFileSync(join(ROOT, BUILD.stamp), built);
if (["ci", "install"].includes(process.env.npm_command) && existsSync(join(ROOT, "node_modules"))) {
  writeFileSync(join(ROOT, INSTALL.stamp), fingerprint(INSTALL));
}
