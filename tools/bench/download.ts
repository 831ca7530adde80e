import { startChromium, startHost, withScratch } from "./borrowed.ts";
import { printTable } from "./table.ts";

/** All that a browser with an empty cache is sent over HTTP, as it travels: compressed, with its headers. */
export function benchDownload(): Promise<void> {
  return withScratch(async (scratch) => {
    const { url } = await startHost(scratch);
    const browser = await startChromium(scratch);
    const rows = [["Downloaded before", "KB", "Of which code and style", "Requests"]];
    const visit = async (
      steps: Record<string, (page: Awaited<ReturnType<typeof browser.newPage>>) => Promise<unknown>>,
    ): Promise<void> => {
      const page = await browser.newPage({ bypassCSP: true });
      const sizes: Promise<{ bytes: number; isCode: boolean }>[] = [];
      page.on("requestfinished", (request) => {
        const isCode = /\.(?:js|css)$/.test(request.url());
        sizes.push(
          request
            .sizes()
            .then((size) => ({ bytes: size.responseBodySize + size.responseHeadersSize, isCode })),
        );
      });
      await page.goto(url);
      await page.getByLabel("Your name").fill("Bench");
      for (const [title, step] of Object.entries(steps)) {
        await step(page);
        const all = await Promise.all(sizes);
        const kb = (some: typeof all): string =>
          (some.reduce((sum, { bytes }) => sum + bytes, 0) / 1024).toFixed(0);
        rows.push([title, kb(all), kb(all.filter(({ isCode }) => isCode)), String(all.length)]);
      }
      await page.close();
    };
    await visit({
      "The lobby works, with its pictures": (page) => page.waitForLoadState("networkidle"),
      async "The first board"(page) {
        await page.getByRole("button", { name: "Make a room for Minesweeper" }).click();
        await page.getByRole("button", { name: "Start", exact: true }).click();
        await page.locator("canvas").waitFor();
      },
    });
    await visit({
      async "The Commons, with its sounds"(page) {
        await page.getByRole("button", { name: "Walk in" }).click();
        await page.waitForFunction(
          `document.querySelector(".commons[data-scene] .commons-stage")?.scene.load.progress === 1`,
        );
      },
    });
    printTable(rows);
  });
}
