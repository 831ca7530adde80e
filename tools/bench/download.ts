import type { Browser, Page } from "@playwright/test";
import { type Scratch, startChromium, startHost, startSlowLink, withScratch } from "./borrowed.ts";
import { followInvite, HAS_BOARD, makeFirstMove, newPhone, ROUND_TRIP_MS, slowDown } from "./invite.ts";
import { buildRelease, RELEASE } from "./release.ts";
import { printTable, quantile, spread } from "./table.ts";

const RUNS = 5;
/** Browsers take Brotli only over HTTPS and from their own machine. */
const AS_ON_A_LAN = { "Accept-Encoding": "gzip, deflate" };

export function benchDownload(): Promise<void> {
  return withScratch(async (scratch) => {
    const browser = await startChromium(scratch);
    await countDownloads(scratch, browser);
    await timeInvites(scratch, browser);
  });
}

/** All that a browser with an empty cache is sent over HTTP, as it travels: compressed, with its headers. */
async function countDownloads(scratch: Scratch, browser: Browser): Promise<void> {
  const { url } = await startHost(scratch);
  const rows = [["Downloaded before", "KB", "Of which code and style", "Requests"]];
  const visit = async (steps: Record<string, (page: Page) => Promise<unknown>>): Promise<void> => {
    const page = await browser.newPage({ bypassCSP: true });
    const sizes: Promise<{ bytes: number; isCode: boolean }>[] = [];
    page.on("requestfinished", (request) => {
      if (request.url().startsWith("blob:")) return;
      const isCode = /\.(?:js|css)$/.test(request.url());
      sizes.push(
        request.sizes().then((size) => ({ bytes: size.responseBodySize + size.responseHeadersSize, isCode })),
      );
    });
    for (const [title, step] of Object.entries(steps)) {
      await step(page);
      const all = await Promise.all(sizes);
      const kb = (some: typeof all): string =>
        (some.reduce((sum, { bytes }) => sum + bytes, 0) / 1024).toFixed(0);
      rows.push([title, kb(all), kb(all.filter(({ isCode }) => isCode)), String(all.length)]);
    }
    await page.close();
  };
  const openLobby = async (page: Page): Promise<void> => {
    await page.goto(url);
    await page.getByLabel("Your name").fill("Bench");
    await page.waitForLoadState("networkidle");
  };
  // The board is played without its sounds, which would otherwise race with the count.
  const holdSounds = (page: Page): Promise<unknown> => page.route("**/Sounds/*", () => {});

  await visit({
    async "The first board, from an invite"(page) {
      await holdSounds(page);
      await followInvite(page, url, url);
    },
  });
  await visit({
    async "The same with gzip"(page) {
      await page.setExtraHTTPHeaders(AS_ON_A_LAN);
      await holdSounds(page);
      await followInvite(page, url, url);
    },
  });
  await visit({
    "The lobby works, with its pictures": openLobby,
    async "The first board, from the lobby"(page) {
      await holdSounds(page);
      await page.getByRole("button", { name: "Make a room for Minesweeper" }).click();
      await page.getByRole("button", { name: "Start", exact: true }).click();
      await page.waitForFunction(HAS_BOARD);
    },
  });
  await visit({
    async "The Commons, with its sounds"(page) {
      await openLobby(page);
      await page.getByRole("button", { name: "Walk in" }).click();
      await page.waitForFunction(
        `document.querySelector(".commons[data-scene] .commons-stage")?.scene.load.progress === 1`,
      );
    },
  });
  printTable(rows);
}

/** This code and the release take turns, so that both meet the same machine. */
async function timeInvites(scratch: Scratch, browser: Browser): Promise<void> {
  const root = buildRelease(scratch);
  if (root === null) return console.log(`The invite is not timed: git has no commit ${RELEASE} here.`);
  const prepare = async (options: { root?: string }): Promise<() => Promise<number>> => {
    const host = await startHost(scratch, options);
    const port = await startSlowLink(scratch, host, { delayMs: ROUND_TRIP_MS / 2, jitterMs: 0 });
    return async () => {
      const page = await newPhone(browser);
      await slowDown(page);
      const opened = await followInvite(page, host.url, `http://127.0.0.1:${port}/`);
      await makeFirstMove(page);
      const ms = performance.now() - opened;
      await page.close();
      return ms;
    };
  };
  const [timeRelease, timeThis] = [await prepare({ root }), await prepare({})];
  const [released, current]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    released.push(await timeRelease());
    current.push(await timeThis());
  }
  const ratio = quantile(current, 0.5) / quantile(released, 0.5);
  printTable([
    ["", `Release ${RELEASE}`, "This code", "Ratio"],
    ["From an invite to the first move (ms)", spread(released), spread(current), `${ratio.toFixed(2)}×`],
  ]);
}
