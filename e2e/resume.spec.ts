import { HttpRoom } from "../server/testing/http.ts";
import { tcpProxy } from "../server/testing/tcp-proxy.ts";
import { click, flag, geometry, open, pointOf, rows, shows, startWithBoard } from "./support/board.ts";
import { colourAt } from "./support/pixels.ts";
import { expect, test } from "./support/test.ts";

/** No zeros, so each open uncovers one cell. */
const BOARD = Array.from({ length: 12 }, (_, y) => (y % 3 === 1 ? ".*.".repeat(4) : ".".repeat(12)));

test("the host is killed while people move; open pages resume by themselves with every move", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben", "phone")];
  ada.expectsNetworkErrors = ben.expectsNetworkErrors = true;
  const link = await ada.makeRoom(host.lanUrl);
  await ben.join(link);
  await startWithBoard(ada, BOARD);
  const bot = new HttpRoom(host.url, link.split("/").at(-1));
  await bot.sit("Bot");
  await open(ada, 0, 0);
  await geometry(ben);

  const acknowledged = [];
  const underWay = Promise.withResolvers();
  const botPlays = (async () => {
    for (let cell = 6 * 12; cell < 12 * 12; cell++) {
      const action = { type: "flag", x: cell % 12, y: Math.floor(cell / 12), on: true };
      const reply = await bot.act(2, action).catch(() => null);
      if (reply?.status !== 200) return;
      if (acknowledged.push(action) > 3) underWay.resolve();
    }
  })();
  await underWay.promise;
  await Promise.all([click(ada, 1, 0), click(ben, 2, 0), host.stop("SIGKILL")]);
  await botPlays;

  await expect(ada.page.getByText("The host cannot be reached. Reconnecting…")).toBeVisible();
  await click(ben, 3, 0);
  await host.start();

  for (const friend of [ada, ben]) {
    await friend.isOnline();
    await expect.poll(async () => (await rows(friend))[0]).toBe("1111........");
    const seen = await rows(friend);
    expect(acknowledged.filter(({ x, y }) => seen[y][x] !== "F")).toEqual([]);
  }
  expect((await bot.report()).view.tallies.map(({ opened }) => opened)).toEqual([2, 2, 0]);
});

test("the Wi-Fi dies without a word, and comes back", async ({ sharedHost: host, player, scratch }) => {
  const wifi = await tcpProxy(scratch, host.port);
  const ada = await player("Ada", "phone");
  ada.expectsNetworkErrors = true;
  const link = await ada.makeRoom(`http://lan.test:${wifi.port}/`);
  await startWithBoard(ada, BOARD);
  const bot = new HttpRoom(host.url, link.split("/").at(-1));
  await bot.sit("Bot");

  wifi.cut();
  await click(ada, 0, 0);
  await bot.act(1, { type: "open", x: 5, y: 0 });
  await expect(ada.page.getByText("Reconnecting…")).toBeVisible();
  wifi.mend();
  await expect.poll(async () => (await rows(ada))[0]).toBe("1....1......");
});

test("a reload keeps the seat; a second tab takes it, and the first is told why", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada");
  const link = await ada.makeRoom(host.lanUrl);
  await ada.page.reload();
  await startWithBoard(ada, BOARD);
  await flag(ada, 1, 1);
  await ada.page.reload();
  await geometry(ada);
  await shows(ada, 1, 1, /F/);
  await expect(ada.page.getByRole("list", { name: "Seats" }).getByRole("listitem")).toHaveText([/Ada.*you/]);

  const second = { page: await ada.page.context().newPage() };
  await second.page.goto(link);
  await expect(ada.page.getByText("This seat was opened in another tab")).toBeVisible();
  await open(second, 0, 0);
  await ada.press("Play here instead");
  await expect(second.page.getByText("This seat was opened in another tab")).toBeVisible();
  await shows(ada, 0, 0, /1/);
});

test("a page that was frozen shows the current board on its return", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada", "laptop", { isPainted: true });
  ada.expectsNetworkErrors = true;
  const link = await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, BOARD);
  const bot = new HttpRoom(host.url, link.split("/").at(-1));
  await bot.sit("Bot");

  const cdp = await ada.page.context().newCDPSession(ada.page);
  await cdp.send("Page.setWebLifecycleState", { state: "frozen" });
  await bot.act(1, { type: "open", x: 5, y: 0 });
  await cdp.send("Page.setWebLifecycleState", { state: "active" });
  await ada.page.bringToFront();
  await shows(ada, 5, 0, /1/);
  const at = await pointOf(ada, 5, 0);
  await expect.poll(() => colourAt(ada, at)).toBe("blue");
});

test("a lobby that was left open through an upgrade reloads itself to enter a room", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada");
  const { page } = ada;
  ada.expectsNetworkErrors = true;
  let isUpgraded = false;
  let reloads = 0;
  // From the upgrade until the page is fetched again, the server has none of the files that it asks for.
  await page.route("**/assets/**", (route) =>
    isUpgraded && reloads === 0 ? route.fulfill({ status: 404 }) : route.continue(),
  );
  await ada.arrive(host.url);
  await expect(ada.button("Make a room for Minesweeper")).toBeVisible();

  isUpgraded = true;
  page.on("request", (request) => request.isNavigationRequest() && reloads++);
  await ada.press("Make a room for Minesweeper");

  await expect(ada.button("Start")).toBeVisible();
  expect(reloads).toBe(1);
});
