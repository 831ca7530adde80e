import { readFileSync } from "node:fs";
import { readReplay } from "../shared/core/replay.ts";
import { verifyReplay } from "../shared/core/verify.ts";
import { mines } from "../shared/games/mines/game.ts";
import { clear, click, flag, geometry, open, pointOf, rows, shows, startWithBoard } from "./support/board.ts";
import { colourAt } from "./support/pixels.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["*.....", "......", "......", "....*.", "......", ".*...*"];

test("three friends, one on a phone, win a board and lose another over plain HTTP", async ({
  sharedHost: host,
  player,
}) => {
  const friends = [await player("Ζωή"), await player("Nikos", "phone"), await player("Mira")];
  const [zoe, nikos, mira] = friends;
  const link = await zoe.makeRoom(host.lanUrl);
  expect(await zoe.page.evaluate(() => [isSecureContext, location.host])).toEqual([
    false,
    `lan.test:${host.port}`,
  ]);

  await nikos.join(link);
  await mira.page.goto(host.lanUrl);
  await mira.page
    .getByLabel("Have a code?")
    .fill((await zoe.page.locator(".code.big").textContent()).toLowerCase());
  await mira.press("Join");
  await mira.join();
  await startWithBoard(zoe, BOARD);

  await test.step("they see each other's cursors and flags", async () => {
    await open(zoe, 1, 0);
    const at = await pointOf(mira, 3, 2);
    await mira.page.mouse.move(at.x, at.y);
    const expected = await pointOf(nikos, 3, 2);
    const offBy = async () => {
      const box = await nikos.page
        .locator(".cursor", { hasText: "Mira" })
        .evaluate((cursor) => cursor.getBoundingClientRect().toJSON());
      return Math.hypot(box.x - expected.x, box.y - expected.y);
    };
    await expect.poll(offBy).toBeLessThan(4);
    await flag(nikos, 0, 0);
    for (const friend of friends) await expect(friend.page.locator(".mines-left")).toHaveText("3");
  });

  await test.step("they clear the board", async () => {
    await click(mira, 1, 0, "middle");
    await shows(nikos, 5, 0, /0/);
    await clear([nikos, zoe, mira], BOARD);
    for (const { page } of friends) {
      await expect(page.getByText("Board cleared!")).toBeVisible();
      const shares = await page.locator(".shares li").allTextContents();
      expect(shares.reduce((sum, line) => sum + Number(/(\d+) cell/.exec(line)[1]), 0)).toBe(32);
      expect(shares).toHaveLength(3);
    }
  });

  await test.step("the replay holds everyone's nonce and verifies", async () => {
    const tab = mira.page.waitForEvent("popup");
    await mira.page.getByRole("link", { name: "Watch the replay" }).click();
    const viewer = await tab;
    const download = viewer.waitForEvent("download");
    await viewer.getByRole("link", { name: "Save the replay" }).click();
    const replay = readReplay(JSON.parse(readFileSync(await (await download).path(), "utf8")));
    await viewer.close();
    expect(replay.nonces).toHaveLength(3);
    expect(verifyReplay(mines, replay)).toEqual({ status: "verified" });
  });

  await test.step("in a rematch they lose their three lives", async () => {
    await zoe.press("Play again");
    for (const friend of friends) {
      await expect(friend.page.getByRole("img", { name: "3 lives left" })).toBeVisible();
      await expect(friend.page.locator(".clock")).toHaveText("0:00");
    }
    await open(zoe, 0, 0);
    await open(nikos, 4, 3);
    await open(mira, 1, 5);
    for (const { page } of friends) await expect(page.getByText("Out of lives")).toBeVisible();
    expect(await rows(nikos)).toEqual(BOARD);
  });
});

test("the canvas shows what the view holds, and both buttons chord", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada", "laptop", { isPainted: true });
  await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, BOARD);
  const corner = await pointOf(ada, 5, 0);
  await expect.poll(() => colourAt(ada, corner)).toBe("grass");

  await open(ada, 1, 0);
  await flag(ada, 0, 0);
  const one = await pointOf(ada, 1, 0);
  await ada.page.mouse.move(one.x, one.y);
  await ada.page.mouse.down({ button: "right" });
  await ada.page.mouse.down({ button: "left" });
  const neighbour = await pointOf(ada, 2, 1);
  await expect.poll(() => colourAt(ada, neighbour)).toBe("moss");
  await ada.page.mouse.up({ button: "left" });
  await ada.page.mouse.up({ button: "right" });
  await shows(ada, 5, 0, /0/);
  await expect.poll(() => colourAt(ada, corner)).toBe("sand");
  await expect.poll(() => colourAt(ada, one)).toBe("blue");
});

test("a long press sets one flag and does nothing else; tap and hold can be swapped", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "phone");
  await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, BOARD);

  // Emulated fingers bring up no menu, so the event by which a phone's long press does is sent here.
  await ada.touch([[await pointOf(ada, 2, 2)]], async () => {
    await shows(ada, 2, 2, /F/);
    const showsMenu = await ada.page
      .locator(".board canvas")
      .evaluate((canvas) =>
        canvas.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true })),
      );
    expect(showsMenu).toBe(false);
  });
  await open(ada, 1, 0);
  expect(await rows(ada)).toEqual([".1....", "......", "..F...", "......", "......", "......"]);
  expect(await ada.page.evaluate(() => String(getSelection()))).toBe("");

  await ada.press("Hold flags");
  await click(ada, 0, 0);
  await shows(ada, 0, 0, /F/);
  await ada.touch([[await pointOf(ada, 0, 1)]], () => shows(ada, 0, 1, /1/));
});

test("a phone pinches, drags and turns a large board, and taps still land on the right cell", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "phone");
  await ada.makeRoom(host.lanUrl);
  const board = Array.from({ length: 24 }, (_, y) => (y % 2 ? "*." : ".*").repeat(12));
  await startWithBoard(ada, board);
  const before = await geometry(ada);

  const fingers = (gap) => [
    { x: 195 - gap, y: 400 },
    { x: 195 + gap, y: 400 },
  ];
  await ada.touch([40, 50, 60, 80].map(fingers));
  const zoomed = await geometry(ada);
  expect(zoomed.unit).toBe(before.unit * 2);
  await ada.touch([300, 280, 240, 200].map((x) => [{ x, y: 400 }]));
  expect((await geometry(ada)).left).toBe(zoomed.left - 100);
  expect((await rows(ada)).join("")).toMatch(/^\.+$/);

  await open(ada, 13, 11);
  await ada.page.setViewportSize({ width: 844, height: 390 });
  await open(ada, 14, 12);
  expect((await rows(ada)).join("").replaceAll(".", "")).toBe("44");
});

test("a 256×256 board pans over a handful of textures", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada");
  await ada.countResources();
  await ada.makeRoom(host.lanUrl);
  await ada.setUp("Custom size", { Width: 256, Height: 256, Mines: 9000 });
  await ada.press("Start");
  const before = await geometry(ada);
  const { mouse } = ada.page;
  for (let drag = 0; drag < 4; drag++) {
    await mouse.move(900, 650);
    await mouse.down();
    await mouse.move(100, 150, { steps: 4 });
    await mouse.up();
  }
  const after = await geometry(ada);
  expect(before.left - after.left).toBeGreaterThan(2000);
  const at = await pointOf(ada, 250, 220);
  await ada.page.evaluate(() => (window.isPainted = true));
  await mouse.click(at.x, at.y, { button: "right" });
  await expect(ada.page.locator(".mines-left")).toHaveText("8999");
  const cloth = { x: at.x, y: at.y - after.unit / 8 };
  await expect.poll(() => colourAt(ada, cloth)).toBe("gold");

  const { textures, heapBytes } = await ada.resources();
  expect(textures).toBeLessThan(40);
  // Phaser's lightest object, a tile, for each of 65,536 cells would take more than this by itself.
  expect(heapBytes).toBeLessThan(16 * 1024 * 1024);
});
