import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import "./tools/scripts/compile-cache.js";

const EVERY = "{shared,server,client}/**/*.test.ts";
/** Slow suites, such as the cluster's. `vitest run --mode full` runs these alone. */
const FULL = "{shared,server,client}/**/*.full.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    ...(mode === "full"
      ? { include: [FULL], maxWorkers: 1 }
      : { include: [EVERY], exclude: [FULL], maxWorkers: availableParallelism() }),
    testTimeout: mode === "full" ? 180_000 : 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
}));
