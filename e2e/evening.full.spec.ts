import { clear, geometry, startWithBoard } from "./support/board.ts";
import { homeIn, isUnderWay, preyIn, roam } from "./support/lanterns.ts";
import { makeHero } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["......", ".*..*.", "......"];

test.setTimeout(300_000);

test("an evening: a screen and three phones play three games, through a kill of the host", async ({
  host,
  player,
}, info) => {
  const tv = await player("The screen", "television");
  const phones = [await player("Ada", "phone"), await player("Bo", "phone"), await player("Cy", "small")];
  const [ada, bo, cy] = phones;
  const everybody = [tv, ...phones];
  for (const each of everybody) each.expectsNetworkErrors = true;
  const wins = () => tv.page.getByRole("list", { name: "Wins" }).getByRole("listitem");
  const step = (name, body) =>
    test.step(name, async () => {
      await body();
      if (!process.env.SCREENSHOTS) return;
      for (const { page, name: who } of everybody)
        await page.screenshot({ path: info.outputPath(`${name} - ${who}.png`) });
    });

  await step("scan", async () => {
    await tv.page.goto(host.lanUrl);
    await tv.press("Play on a big screen");
    await expect(tv.page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
    const link = tv.page.url().replace("#screen", "");
    for (const phone of phones) await phone.join(link);
    await tv.sees("Cy");
  });
  const room = await ada.httpRoom(host);

  await step("minesweeper", async () => {
    await startWithBoard(ada, BOARD);
    await geometry(tv);
    await clear(phones, BOARD, 6);
  });
  await step("first win", async () => {
    await clear(phones, BOARD);
    await expect(wins()).toHaveText(["Ada1", "Bo1", "Cy1"]);
  });

  await step("vote", async () => {
    await ada.press("Another game");
    await ada.press("Let everybody vote");
    await ada.press(/^Lanterns/);
    await bo.press(/^Quest/);
    await expect(tv.button(/^Quest/)).toContainText("Bo");
  });
  await step("chosen", async () => {
    await cy.press(/^Quest/);
    for (const each of everybody) await each.sees("Quest won the vote.");
  });

  await step("quest", async () => {
    await tv.press("Start");
    await makeHero(ada, "Warrior");
    await makeHero(bo, "Sorcerer");
    await expect.poll(async () => (await room.report()).view.heroes.length).toBe(2);
    await host.stop("SIGKILL");
    await tv.sees("Reconnecting…");
    await host.start();
    for (const phone of phones) await phone.isOnline();
    await makeHero(cy, "Paladin");
    await expect.poll(async () => (await room.report()).view.heroes.length).toBe(3);
    // Whoever was back first may be the guide now.
    await phones[(await room.report()).view.guide].press("Set out");
    await tv.page.reload();
    await expect(tv.page.locator(".screen canvas")).toBeVisible();
  });
  await step("no win", async () => {
    for (const phone of phones) await phone.actOverHttp(host, { type: "quit" });
    await expect(tv.button("Another game")).toBeVisible();
    await expect(wins()).toHaveText(["Ada1", "Bo1", "Cy1"]);
  });

  await step("lanterns", async () => {
    await tv.press("Another game");
    await tv.press(/^Lanterns/);
    await ada.setUp("More", { Minutes: 1 });
    await ada.press("Start");
    await isUnderWay(tv);
    await expect(ada.page.locator("canvas")).toHaveCount(0);
    const look = async () => (await room.report(0)).view;
    await roam(ada, (view) => view.me.carried === 0 && preyIn(view), look);
    await roam(ada, (view) => view.me.carried > 0 && homeIn(view), look);
  });
  await step("tally", async () => {
    await expect(wins()).toHaveText(["Ada2", "Bo1", "Cy1"], { timeout: 70_000 });
    const { tally } = await room.report();
    expect(tally.matches.map(({ game }) => game)).toEqual(["mines", "quest", "lanterns"]);
  });
  await step("between matches", async () => {
    await tv.press("Another game");
    await expect(tv.page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  });
});
