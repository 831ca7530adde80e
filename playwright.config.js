import { defineConfig } from "@playwright/test";
import "./tools/scripts/compile-cache.js";
import { findChromium } from "./tools/scripts/find-chromium.js";

export default defineConfig({
  testDir: "e2e",
  // Tests wait for countdowns and heartbeats. On two cores a third worker fills those waits.
  workers: 3,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: {
      executablePath: findChromium(),
      // lan.test is plain HTTP and not localhost, so the page is an insecure context, as it is on a LAN.
      args: [
        "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-quic",
        // Composing whole pages through an emulated GPU is several times slower. WebGL stays on.
        "--disable-gpu-compositing",
        // Every page with a game plays sound, if only silence. Large buffers wake its processes less often.
        "--audio-buffer-size=8192",
      ],
    },
  },
  projects: [
    {
      name: "play",
      testIgnore: ["*install.spec.ts", "pictures.spec.ts", "*.full.spec.ts"],
      fullyParallel: true,
      use: { sparesDrawing: true },
    },
    { name: "full", testMatch: "*.full.spec.ts", workers: 2 },
    { name: "install", testMatch: "*install.spec.ts", workers: 2, timeout: 900_000 },
    { name: "pictures", testMatch: "pictures.spec.ts", workers: 1 },
  ],
});
