// `npm run dev`: Vite serves the client with hot reload, in front of a server that restarts when its source changes.
import { spawn } from "node:child_process";
import { parseArgs } from "node:util";
import { createServer } from "vite";
import { ROOT } from "./checkout.js";

const { values } = parseArgs({
  options: { port: { type: "string", default: "2567" }, data: { type: "string", default: "parea-data/dev" } },
});
const port = Number(values.port);
const target = `http://127.0.0.1:${port + 1}`;

const server = spawn(
  process.execPath,
  [
    "--watch",
    "--watch-preserve-output",
    "server/cli/main.ts",
    "serve",
    "--port",
    String(port + 1),
    "--data",
    values.data,
  ],
  { cwd: ROOT, stdio: "inherit" },
);

const proxy = {
  "/api/": { target },
  "/content/": { target },
  "/healthz": { target },
  "/ws/": { target, ws: true },
};
const vite = await createServer({ server: { host: "127.0.0.1", port, strictPort: true, proxy } });

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));
server.on("exit", () => void vite.close().finally(() => process.exit()));

try {
  await vite.listen();
  vite.printUrls();
} catch (error) {
  console.error(`parea: ${error.message}`);
  process.exitCode = 1;
  server.kill();
}
