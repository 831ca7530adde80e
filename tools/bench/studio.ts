// What a drag costs the scene editor's page, in a small scene and in a large one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { newSceneText, type SceneDeclaration } from "../../shared/scenes/files/scene-file.ts";
import { printTable, quantile } from "./table.ts";

const SIZES = [200, 2000];
const ROUNDS = 3;
const MOVES = 40;
const CELL = 48;

interface Cost {
  moveMs: number;
  dropMs: number;
}

/** Things on a grid around the one that is dragged: of every twenty, fifteen sprites, four walls and a light. */
function sceneOf(things: number): string {
  const side = Math.ceil(Math.sqrt(things));
  const lines = Array.from({ length: things - 1 }, (_, i): SceneDeclaration => {
    const at = { x: (i % side) * CELL, y: Math.floor(i / side) * CELL };
    if (i % 20 === 0) return { kind: "pointLight", id: "lamp", r: 255, g: 200, b: 120, range: 60, ...at };
    if (i % 5 === 1) return { kind: "solid", shape: "rectangle", w: 12, h: 12, ...at };
    return { kind: "sprite", name: "bush", layer: 1, ...at };
  });
  return newSceneText(side * CELL, side * CELL, [
    { kind: "plain", plain: false },
    { kind: "shadeOpacity", opacity: 120 },
    { kind: "depthSort", layer: 1 },
    ...lines,
    { kind: "sprite", name: "barrel", x: (side * CELL) / 2 - 8, y: (side * CELL) / 2 - 8, layer: 2 },
  ]);
}

/** The page's own CPU time, so that other work on the machine does not count. */
async function drag(browser: Browser, link: string, things: number, isWhole: boolean): Promise<Cost> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(link.replace("#", `?scene=${things}#`));
  const view = page.locator('.scene-view[aria-busy="false"][data-view]');
  await view.waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  const frame = (): Promise<unknown> => page.evaluate("new Promise(requestAnimationFrame)");
  const zoom = async (): Promise<number> => Number((await view.getAttribute("data-view"))?.split(" ")[2]);
  while (!isWhole && (await zoom()) < 2) {
    await page.keyboard.press("+");
    await frame();
    await frame();
  }
  await page.getByRole("button", { name: "Objects" }).click();
  await page.getByLabel("Search the objects").fill("barrel");
  await page.getByRole("button", { name: /^barrel/ }).click();
  await page.getByLabel("Search the objects").fill("");

  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async (): Promise<number> =>
    1000 *
    ((await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      ?.value ?? Number.NaN);
  const { x = 0, y = 0, width = 0, height = 0 } = (await view.boundingBox()) ?? {};
  const line = page.getByLabel(/^Line \d+$/);
  const before = await line.inputValue();
  const sweep = async (moves: number): Promise<void> => {
    for (let i = 0; i < moves; i++) {
      await page.mouse.move(x + width / 2 + 80 * Math.cos(i / 5), y + height / 2 + 80 * Math.sin(i / 5));
      await frame();
    }
  };
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await sweep(MOVES / 4);
  const start = await busyMs();
  await sweep(MOVES);
  const held = await busyMs();
  await page.mouse.up();
  await frame();
  await frame();
  const cost = { moveMs: (held - start) / MOVES, dropMs: (await busyMs()) - held };
  const after = await line.inputValue();
  if (after === before || !after.startsWith("SP:barrel"))
    throw new Error(`The barrel was not dragged: ${after}`);
  await page.keyboard.press("ControlOrMeta+Z");
  await page.keyboard.press("ControlOrMeta+S");
  await page.locator('.save-state[data-state="Saved"]').waitFor();
  await page.close();
  return cost;
}

async function measure(link: string): Promise<void> {
  const { findChromium } = (await import(new URL("../scripts/find-chromium.js", import.meta.url).href)) as {
    findChromium: () => string | undefined;
  };
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu-compositing", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const rows = [["View", "Cost", ...SIZES.map((size) => `${size} things`), "Ratio"]];
  try {
    for (const isWhole of [false, true]) {
      const costs = SIZES.map((): Cost[] => []);
      for (let round = 0; round < ROUNDS; round++)
        for (const [i, size] of SIZES.entries()) costs[i]?.push(await drag(browser, link, size, isWhole));
      for (const [what, key] of [
        ["A pointer move and its frame", "moveMs"],
        ["The drop", "dropMs"],
      ] as const) {
        const [small = 0, large = 0] = costs.map((all) =>
          quantile(
            all.map((cost) => cost[key]),
            0.5,
          ),
        );
        const view = isWhole ? "The whole scene" : "Zoom 2";
        rows.push([
          view,
          what,
          `${small.toFixed(1)} ms`,
          `${large.toFixed(1)} ms`,
          (large / small).toFixed(2),
        ]);
      }
    }
  } finally {
    await browser.close();
  }
  printTable(rows);
}

export async function benchStudio(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "parea-bench-"));
  for (const size of SIZES) {
    await mkdir(join(folder, "content/Scenes", String(size)), { recursive: true });
    await writeFile(join(folder, "content/Scenes", String(size), "config.txt"), sceneOf(size));
  }
  const flags = [
    "--bind",
    "127.0.0.1",
    "--port",
    "0",
    "--data",
    join(folder, "data"),
    "--content",
    join(folder, "content"),
  ];
  const host = spawn(process.execPath, [join(import.meta.dirname, "../../bin/parea.js"), "host", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(host, "close");
  try {
    let said = "";
    for await (const text of host.stdout.iterator({ destroyOnReturn: false }))
      if (/#key=\S+\s/.test((said += String(text)))) break;
    host.stdout.resume();
    const link = /http\S+#key=\S+/.exec(said)?.[0];
    if (!link) throw new Error("The host printed no editor link.");
    await measure(link);
  } finally {
    host.kill();
    await closed;
    await rm(folder, { recursive: true, force: true });
  }
}
