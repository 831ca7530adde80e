import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { startChromium, startHost, withScratch } from "./borrowed.ts";
import { printTable, quantile } from "./table.ts";

const FOREST = join(import.meta.dirname, "../../content/Scenes/Forest");
const BEARER = "AS:warrior/-500/-500/1\nLP:lantern/255/200/120/-492/-488/110\nLA:lantern:warrior";
const RUNS = 3;

/** Each runs in the page. Whatever is `at(i, ms)` goes round in view, and is on another pixel in every frame. */
const CASES = {
  "The Forest alone": "",
  "40 walkers who carry lights, 8 of range 110": `
    for (let i = 0; i < 40; i++) {
      const sprite = i < 8 ? scene.figure("warrior").sprite : scene.content.scene.player;
      scene.join(sprite, { poseAt: (ms) => ({ ...at(i, ms), facing: "right", isMoving: true }) });
    }`,
  "8 moving lamps, 8 still, 40 tiny, and an eye": `
    const lamps = (count, lamp) => Array.from({ length: count }, (_, i) => ({ colour: [255, 200, 120], ...lamp(i) }));
    scene.on("frame", (ms) => {
      scene.eye = { ...at(0, ms), range: 200 };
      scene.lamps = [
        ...lamps(8, (i) => ({ ...at(i, ms), range: 90 + 20 * Math.sin(ms / 500 + i) })),
        ...lamps(8, (i) => ({ ...at(i, 0), range: 50, flicker: 0.2 })),
        ...lamps(40, (i) => ({ ...at(i + 8, ms), range: 8, castsShadows: false })),
      ];
    });`,
};

/** The CPU time of the page's scripts, which a busy machine changes less than it does the clock's. */
async function frameMs(page: Page, url: string, setUp: string): Promise<number> {
  await page.goto(url);
  await page.waitForSelector(".commons[data-scene]");
  await page.evaluate(`{
    const { scene } = document.querySelector(".commons-stage");
    const { x, y, w, h } = scene.camera.view;
    const at = (i, ms) => ({
      x: x + w * (0.2 + 0.6 * ((i * 0.618 + 0.5) % 1)) + 40 * Math.cos(ms / 400 + i),
      y: y + h * (0.2 + 0.6 * ((i * 0.382 * 2 + 0.5) % 1)) + 40 * Math.sin(ms / 400 + i),
    });
    ${setUp}
    window.drawn = 0;
    scene.on("drawn", () => window.drawn++);
  }`);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const after = async (frames: number): Promise<{ drawn: number; seconds: number }> => {
    while ((await page.evaluate<number>("window.drawn")) < frames) await sleep(250);
    const [drawn, { metrics }] = await Promise.all([
      page.evaluate<number>("window.drawn"),
      devtools.send("Performance.getMetrics"),
    ]);
    return { drawn, seconds: metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN };
  };
  const [warm, end] = [await after(40), await after(120)];
  await devtools.detach();
  return (1000 * (end.seconds - warm.seconds)) / (end.drawn - warm.drawn);
}

export function benchLights(): Promise<void> {
  return withScratch(async (scratch) => {
    const content = scratch.folder();
    cpSync(FOREST, join(content, "Scenes/Lit"), { recursive: true });
    appendFileSync(join(content, "Scenes/Lit/config.txt"), `\n${BEARER}\n`);
    const { url } = await startHost(scratch, { flags: ["--content", content] });
    const page = await (await startChromium(scratch)).newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(`localStorage.setItem("parea.name", '"Bench"')`);
    const rows = [["", "A frame (ms)"]];
    for (const [title, setUp] of Object.entries(CASES)) {
      const runs: number[] = [];
      for (let run = 0; run < RUNS; run++) runs.push(await frameMs(page, `${url}commons?scene=Lit`, setUp));
      rows.push([title, quantile(runs, 0.5).toFixed(1)]);
    }
    printTable(rows);
  });
}
