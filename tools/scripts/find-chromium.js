import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shell has no windows of its own to draw, and runs the tests in two thirds of the time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];

/** `PAREA_CHROMIUM`, or else one on PATH. `undefined` leaves the choice to Playwright. */
export function findChromium() {
  if (process.env.PAREA_CHROMIUM) return process.env.PAREA_CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}
