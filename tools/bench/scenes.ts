import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { WebSocket } from "ws";
import { Walk } from "../../server/features/commons/walk.ts";
import { Assets } from "../../shared/scenes/assets.ts";
import { Ground, UPDATE_MS } from "../../shared/scenes/ground.ts";
import { readScene } from "../../shared/scenes/read-scene.ts";
import { heading, type Point } from "../../shared/scenes/shapes.ts";
import { packedPush } from "../../shared/features/commons/protocol.ts";
import { startChromium, startHost, withScratch } from "./borrowed.ts";
import { printTable, quantile } from "./table.ts";

const COUNTS = [1000, 10_000];
const WALKERS = 32;
const RUNS = 5;
const [JOIN, INPUT] = [10, 19];

/** A lit clearing in one corner, and off the screen this many objects: trees, bounds, lights, fires and sounds. */
function sceneWith(objects: number): string {
  const thing = (i: number, x: number, y: number): string =>
    [
      `CBCE:${x}/${y}/12/8`,
      `SP:oak/${x}/${y}/1`,
      `CBCR:${x}/${y}/8/8`,
      `SP:bush/${x}/${y}/1`,
      `LP:l/255/200/120/${x}/${y}/60`,
      `SP:rock/${x}/${y}/1`,
      `PS:campfire/${x}/${y}`,
      `SS:crackle/50/${x}/${y}/80`,
    ][i % 8] as string;
  return [
    "W:8000\nH:8000\ndefaultlight:f\nshadeopacity:180\ndepthsort:1\nAS:walker/400/400/1\nPL:walker\nSB:walker#3/18/10/6",
    ...Array.from({ length: 48 }, (_, i) => thing(i, 220 + (i % 7) * 55, 290 + Math.floor(i / 7) * 37)),
    ...Array.from({ length: objects }, (_, i) =>
      thing(i, 1500 + ((i * 61) % 6400), 1500 + ((i * 997) % 6400)),
    ),
  ].join("\n");
}

/** Everyone goes round in circles, so that both coordinates change in every update. */
const pushAt = (walker: number, update: number): Point => packedPush(heading(walker * 11 + update * 1.5));

function tickMicroseconds(text: string): number {
  const walk = new Walk<Point>(new Ground(readScene(text), new Assets()), () => {});
  const walkers = Array.from({ length: WALKERS }, () => ({ x: 400, y: 400 }));
  for (const walker of walkers) walk.add(walker);
  const ticks = 600;
  const before = process.cpuUsage();
  for (let tick = 1; tick <= ticks; tick++) {
    walkers.forEach((walker, i) => {
      const { x, y } = pushAt(i, tick);
      walk.receive(walker, [tick, 0, x, y], tick - 1);
      walk.step(walker, tick);
    });
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / ticks;
}

/** From the start of Phaser's step to the end of its drawing, on the page's thread. */
async function frameMs(page: Page, url: string): Promise<number> {
  await page.goto(url);
  await page.waitForSelector(".commons[data-scene]");
  return page.evaluate<number>(`new Promise((resolve) => {
    const { events } = document.querySelector(".commons-stage").scene.game;
    let [frames, began, spent] = [-30, 0, 0];
    events.on("prestep", () => (began = performance.now()));
    events.on("postrender", () => {
      if (++frames > 0) spent += performance.now() - began;
      if (frames === 120) resolve(spent / frames);
    });
  })`);
}

async function bytesASecond(url: string): Promise<{ down: number; up: number }> {
  const links: { ws: WebSocket; socket: IncomingMessage["socket"] }[] = [];
  for (let i = 0; i < WALKERS; i++) {
    const body = JSON.stringify({ name: `Walker ${i}`, scene: `s${COUNTS[0]}` });
    const reply = await fetch(`${url}api/world/connections`, {
      method: "POST",
      headers: { "Parea-Guest": `the bench's walker ${i}` },
      body,
    });
    const { processId, roomId, sessionId } = (await reply.json()) as Record<string, string>;
    const ws = new WebSocket(`${url.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`);
    const [[{ socket }]] = (await Promise.all([once(ws, "upgrade"), once(ws, "message")])) as [
      [IncomingMessage],
      unknown,
    ];
    ws.send(Buffer.of(JOIN));
    links.push({ ws, socket });
  }
  const totals = (): number[] =>
    links.reduce(
      ([down = 0, up = 0], { socket }) => [down + socket.bytesRead, up + socket.bytesWritten],
      [0, 0],
    );
  await sleep(500);
  const [began, before] = [performance.now(), totals()];
  for (let update = 0; update < 600; update++) {
    await sleep(Math.max(0, began + update * UPDATE_MS - performance.now()));
    links.forEach(({ ws }, i) =>
      ws.send(Buffer.from(Int8Array.of(INPUT, 0x80, pushAt(i, update).x, 0x81, pushAt(i, update).y).buffer)),
    );
  }
  const [down = 0, up = 0] = totals().map(
    (total, i) => (total - (before[i] ?? 0)) / WALKERS / ((performance.now() - began) / 1000),
  );
  for (const { ws } of links) ws.terminate();
  return { down, up };
}

export function benchScenes(): Promise<void> {
  return withScratch(async (scratch) => {
    const content = scratch.folder();
    for (const count of COUNTS) {
      mkdirSync(join(content, `Scenes/s${count}`), { recursive: true });
      writeFileSync(join(content, `Scenes/s${count}/config.txt`), sceneWith(count));
    }
    const { url } = await startHost(scratch, { flags: ["--content", content] });
    const { down, up } = await bytesASecond(url);
    const page = await (await startChromium(scratch)).newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(`localStorage.setItem("parea.name", '"Bench"')`);

    const rows = [["", ...COUNTS.map((count) => `${count} off screen`), "Ratio"]];
    const measures: Record<string, (count: number) => number | Promise<number>> = {
      "A frame (ms)": (count) => frameMs(page, `${url}commons?scene=s${count}`),
      [`A server tick of ${WALKERS} walkers (µs)`]: (count) => tickMicroseconds(sceneWith(count)),
    };
    for (const [title, measure] of Object.entries(measures)) {
      const runs: number[][] = COUNTS.map(() => []);
      for (let run = 0; run < RUNS; run++)
        for (const [i, count] of COUNTS.entries()) runs[i]?.push(await measure(count));
      const [few = 0, many = 0] = runs.map((values) => quantile(values, 0.5));
      rows.push([title, few.toPrecision(3), many.toPrecision(3), `${(many / few).toFixed(2)}×`]);
    }
    printTable(rows);
    console.log(
      `Each of ${WALKERS} walking players gets ${Math.round(down)} bytes a second, and sends ${Math.round(up)}.`,
    );
  });
}
