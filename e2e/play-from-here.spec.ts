import { HttpRoom } from "../server/testing/http.ts";
import { clear, rows } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["*...", "....", "...*", "...."];

test("two try the other cell of a lost board, and their browsers verify the new replay", async ({
  sharedHost: host,
  player,
}) => {
  const config = { board: BOARD.join("\n"), lives: 1 };
  const old = await HttpRoom.make(host.url, { config, names: ["Ada", "Ben", "Cy"] });
  await old.act(0, { type: "open", x: 0, y: 3 });
  await old.act(1, { type: "open", x: 0, y: 0 });
  const [di, ed] = [await player("Di"), await player("Ed", "phone")];
  const { page } = di;

  await page.goto(`${host.lanUrl}r/${(await old.report()).match}`);
  await page.getByRole("slider", { name: "Move" }).fill("3");
  await di.press("Play from here");
  await expect(page.getByRole("dialog")).toContainText("from move 2");
  await page.getByLabel("Your name").fill("Di");
  await page.getByRole("radio", { name: "Ben" }).check();
  await di.doubleTap(di.button("Make the room"));
  await di.isOnline();

  await ed.page.goto(page.url());
  await ed.page.getByLabel("Your name").fill("Ed");
  await expect(ed.page.getByRole("radio")).toHaveCount(2);
  await ed.page.getByRole("radio", { name: "Cy" }).check();
  await ed.press("Join the game");
  await expect(page.getByRole("definition")).toHaveText([/^Empty/, "Di", "Ed"]);
  await di.press("Start");
  await expect.poll(() => rows(ed)).toEqual(["....", "111.", "001.", "001."]);
  await clear([di, ed], BOARD);
  for (const one of [di, ed])
    await expect(one.page.locator(".verdict")).toHaveAttribute("data-status", "verified");
  await expect(page.getByText("Not ranked: it went on from a replay")).toBeVisible();

  await page.goto(await page.getByRole("link", { name: "another match's replay" }).getAttribute("href"));
  await expect(page.getByRole("slider", { name: "Move" })).toHaveValue("2");
});
