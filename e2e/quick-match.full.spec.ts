import { solve } from "../server/testing/accounts.ts";
import { HttpRoom } from "../server/testing/http.ts";
import { passesAxe } from "./support/axe.ts";
import { rows } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const CALM = { reducedMotion: "reduce" };

test("two press quick match, race, and find themselves on the leaderboard", async ({ host, player }) => {
  const both = [await player("<b>Ada</b>", "laptop", CALM), await player("Ζωή", "phone", CALM)];
  const [ada, zoe] = both;
  for (const who of both) await who.arrive(host.lanUrl);
  await ada.press("Quick match for Minesweeper");
  await expect(ada.button("Play with a bot")).toBeVisible();
  await passesAxe(ada);
  await zoe.press("Quick match for Minesweeper");
  for (const who of both)
    await expect.poll(async () => (await rows(who)).join(""), { timeout: 45_000 }).toMatch(/\d/);

  for (const who of [zoe, ada]) {
    const { code, token } = await who.keptSeat();
    const room = Object.assign(new HttpRoom(host.url, code), { tokens: [token] });
    const { seat } = await room.report(0);
    room.tokens[seat] = token;
    await solve(room, seat);
  }
  await expect(zoe.page.getByText("You win!")).toBeVisible();

  for (const who of both) await who.page.goto(host.lanUrl);
  await ada.press("Profile");
  const past = ada.page.getByRole("list", { name: "Past matches" }).getByRole("link");
  await expect(past).toContainText(/#2 of 2.*With Ζωή.*Ranked: \d+:\d\d\.\d\d/);
  await passesAxe(ada);

  await zoe.page.reload();
  const board = zoe.page.getByRole("table", { name: "Medium, no guessing, race" });
  await expect(board.getByRole("rowheader")).toHaveText(["Ζωή You", "<b>Ada</b>"]);
  await passesAxe(zoe);
  const opened = zoe.page.context().waitForEvent("page");
  await zoe.use(board.getByRole("link").first());
  await expect((await opened).locator(".board-text")).toBeAttached();
});
