import { join } from "node:path";
import { ADMIN_TOKEN, metric, startCluster } from "../server/testing/cluster.ts";
import { ROOT } from "../server/testing/host-process.ts";
import { HttpRoom } from "../server/testing/http.ts";
import { click, open, rows, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

/** No zeros, so each open uncovers one cell. */
const BOARD = Array.from({ length: 6 }, (_, y) => (y % 3 === 1 ? ".*.".repeat(2) : ".".repeat(6)));
const command = [process.execPath, join(ROOT, "bin/parea.js")];

test("a page behind the proxy says why play is paused, and goes on after each failure", async ({
  scratch,
  player,
}, testInfo) => {
  const { url, processes, postgres, redis } = await startCluster(
    { scratch, skip: (...why) => test.skip(...why) },
    { command, path: "/games/" },
  );
  const ada = await player("Ada", "phone");
  ada.expectsNetworkErrors = true;
  await ada.makeRoom(url);
  await startWithBoard(ada, BOARD);
  await open(ada, 0, 0);
  const sees = (row) => expect.poll(async () => (await rows(ada))[0]).toBe(row);

  await postgres.stop();
  await click(ada, 1, 0);
  await expect(ada.page.getByText("its database cannot be reached")).toBeVisible();
  await postgres.start();
  await sees("11....");

  await redis.stop();
  await expect(ada.page.getByText("play is paused")).toBeVisible();
  await ada.page.screenshot({ path: testInfo.outputPath("paused.png"), animations: "disabled" });
  await click(ada, 2, 0);
  await redis.start();
  await sees("111...");

  await processes[(await metric(processes[0], "parea_rooms")) === 1 ? 0 : 1].stop("SIGKILL");
  await click(ada, 3, 0);
  await sees("1111..");
});

test("the monitor lists the rooms of every process", async ({ scratch, browser }, testInfo) => {
  const { url, processes } = await startCluster(
    { scratch, skip: (...why) => test.skip(...why) },
    { command, path: "/games/" },
  );
  for (const host of processes) await HttpRoom.make(host.url);
  const context = await browser.newContext({ httpCredentials: { username: "admin", password: ADMIN_TOKEN } });
  scratch.defer(() => context.close());
  const page = await context.newPage();
  await page.goto(`${url}admin/monitor`);
  await expect(page.getByRole("cell", { name: "match", exact: true })).toHaveCount(2);
  await page.screenshot({ path: testInfo.outputPath("monitor.png") });
});
