// Makes sure that the browser tests have a Chromium.
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { run } from "./checkout.js";
import { findChromium } from "./find-chromium.js";

const found = findChromium();
if (found !== undefined && !existsSync(found)) {
  console.error(`PAREA_CHROMIUM names ${found}, which does not exist.`);
  process.exit(1);
}
if (found === undefined && !existsSync(chromium.executablePath())) {
  console.error("No Chromium on PATH or in PAREA_CHROMIUM. Installing Playwright's…");
  run(process.execPath, ["node_modules/@playwright/test/cli.js", "install", "chromium"]);
}
