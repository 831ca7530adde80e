// Builds the server and the client into dist/. npm runs it as `prepare`: after an install, and before a pack.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { node24 } from "../bin/node24.js";
import { BUILD, fingerprint, INSTALL, ROOT, run } from "./checkout.js";

const built = fingerprint(BUILD);
rmSync(join(ROOT, "dist"), { recursive: true, force: true });
run(node24(), ["node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json"]);
run(node24(), ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn"], {
  env: { ...process.env, NODE_ENV: "production" },
});

const assets = join(ROOT, "dist/client/assets");
for (const name of readdirSync(assets).filter((file) => /\.(?:js|css|svg)$/.test(file))) {
  const bytes = readFileSync(join(assets, name));
  writeFileSync(join(assets, `${name}.gz`), gzipSync(bytes, { level: 9 }));
  writeFileSync(
    join(assets, `${name}.br`),
    brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  );
}

writeFileSync(join(ROOT, BUILD.stamp), built);
if (["ci", "install"].includes(process.env.npm_command) && existsSync(join(ROOT, "node_modules"))) {
  writeFileSync(join(ROOT, INSTALL.stamp), fingerprint(INSTALL));
}
