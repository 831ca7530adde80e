import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import "./tools/scripts/compile-cache.js";

/** Slow suites, such as the cluster's. `vitest run --mode full` runs these alone. */
const FULL = "{shared,server,client}/**/*.full.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    testTimeout: mode === "full" ? 180_000 : 60_000,
    hookTimeout: 60_000,
    restoreMocks: true,
    expect: { poll: { timeout: 20_000, interval: 10 } },
    ...(mode === "full"
      ? { include: [FULL], maxWorkers: 1 }
      : {
          // One more than there are cores, since tests wait for disks and other processes.
          maxWorkers: availableParallelism() + 1,
          projects: [
            {
              extends: true,
              test: {
                name: "node",
                include: ["{shared,server}/**/*.test.ts", "tools/docs/*.test.ts"],
                exclude: [FULL],
                // Loading the server takes longer than most files' tests, so a worker does it once. Node's own
                // loader runs the code as it is shipped, and faster than through Vite's.
                isolate: false,
                experimental: { viteModuleRunner: false, nodeLoader: false },
                // The rules' tests make much short-lived garbage.
                execArgv: ["--min-semi-space-size=64"],
              },
            },
            // These stand in for the browser's globals and for modules, so each file has a worker to itself.
            { extends: true, test: { name: "client", include: ["client/**/*.test.ts"], exclude: [FULL] } },
          ],
        }),
  },
}));
