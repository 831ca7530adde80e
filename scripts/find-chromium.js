import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** `PAREA_CHROMIUM`, or else one on PATH. `undefined` leaves the choice to Playwright. */
export function findChromium() {
  if (process.env.PAREA_CHROMIUM) return process.env.PAREA_CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}
