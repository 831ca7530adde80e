import { readFileSync } from "node:fs";
import { HttpRoom } from "../server/testing/http.ts";
import { clear, click, geometry, open, rows, shows, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["*...", "....", "...*", "...."];
const verified = ({ page }) => expect(page.locator(".verdict")).toHaveAttribute("data-status", "verified");

test("three race on one board, see only each other's progress, and each verifies the replay", async ({
  sharedHost: host,
  player,
}) => {
  const racers = [await player("Ada"), await player("Ben", "phone"), await player("Cy")];
  const [ada, ben, cy] = racers;
  const link = await ada.makeRoom(host.lanUrl);
  for (const racer of [ben, cy]) await racer.join(link);
  await ada.page.getByRole("radio", { name: /^race/i }).check();
  await ada.setUp("Your own board", { Board: "4x4:0,3,u8010" });
  await ada.press("Start");
  await expect(ada.page.getByRole("timer")).toBeVisible();
  for (const racer of racers) await expect.poll(() => rows(racer)).toEqual(["....", "111.", "001.", "001."]);

  await clear([ben], BOARD);
  await expect(ada.page.getByRole("list", { name: "Progress" })).toContainText(/Ben✓ 0:\d\d/);
  await expect(ben.page.getByText("Waiting for the others.")).toBeVisible();
  expect(await rows(ada)).toEqual(["....", "111.", "001.", "001."]);
  await expect(ada.page.locator(".cursor")).toHaveCount(0);
  await open(cy, 0, 0);
  await clear([ada], BOARD);

  await expect(ben.page.getByText("You win!")).toBeVisible();
  await expect(cy.page.locator(".shares li")).toHaveText([/^Ben✓/, /^Ada✓/, /^Cyout, 64%/]);
  await expect(cy.page.getByText("There was a safe move to be found.")).toBeVisible();
  for (const racer of racers) await verified(racer);
});

test("a duel is played to its end, with a blast from behind", async ({ sharedHost: host, player }) => {
  const both = [await player("Ada"), await player("Ben", "phone")];
  await both[1].join(await both[0].makeRoom(host.lanUrl));
  await both[0].page.getByRole("radio", { name: /^duel/i }).check();
  await startWithBoard(both[0], [
    "*......*",
    "........",
    "..*.*...",
    "........",
    "........",
    ".......*",
    "*......*",
  ]);
  const hasTurn = ({ page }) => page.getByText("Your turn");
  const [first, second] = (await hasTurn(both[0]).isVisible()) ? both : both.toReversed();

  await expect(first.button("Blast")).toBeDisabled();
  for (const [x, y] of [
    [7, 0],
    [7, 5],
    [6, 0],
  ])
    await open(first, x, y);
  await expect(hasTurn(second)).toBeVisible();
  await second.press("Blast");
  await click(second, 2, 2);
  await expect(first.page.locator(".side-score", { hasText: second.name })).toContainText("3");
  await open(second, 0, 6);
  await expect(first.page.getByText(`${second.name} wins`)).toBeVisible();
  for (const duellist of both) await verified(duellist);
});

test("a dropped board is played with a hint, downloaded, and sent on as a challenge", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  const drop = async (name, bytes) => {
    const dataTransfer = await ada.page.evaluateHandle(
      ([fileName, content]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], fileName));
        return transfer;
      },
      [name, bytes],
    );
    await ada.page
      .getByRole("region", { name: "Games", exact: true })
      .dispatchEvent("drop", { dataTransfer });
  };
  const mbf = [4, 4, 0, 2, 0, 0, 3, 2];
  await ada.page.goto(host.lanUrl);
  await ada.page.getByLabel("Your name").fill("Ada");
  await drop("cut.mbf", mbf.slice(0, -1));
  await expect(ada.page.getByRole("alert")).toContainText("cut.mbf:");
  await drop("Board.MBF", mbf);
  await ada.press("Start");

  await open(ada, 0, 3);
  await ada.press("Hint");
  const [, row, column] = /Row (\d), column (\d)\. .*safe/.exec(
    await ada.page.locator(".hint-text").textContent(),
  );
  expect(BOARD[row - 1][column - 1]).toBe(".");
  await expect(ada.page.locator(".hint-mark.clue").first()).toBeVisible();
  await clear([ada], BOARD);
  await expect(ada.page.locator(".figures")).toHaveText(/^3BV33BV\/s\d+\.\d\dEfficiency\d+%Hints1$/);

  await ada.press("Share the board");
  const download = ada.page.waitForEvent("download");
  await ada.press("Download as .mbf");
  expect([...readFileSync(await (await download).path())]).toEqual(mbf);

  await ben.page.goto(await ada.page.getByLabel("Challenge link").inputValue());
  await ben.page.getByLabel("Your name").fill("Ben");
  await ben.press("Take the challenge");
  await ben.press("Start");
  await shows(ben, 0, 3, /0/);
  expect(await rows(ben)).toEqual(["....", "111.", "001.", "001."]);
});

test("the daily board is the same for everyone, and another the next day", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada");
  await ada.page.goto(host.lanUrl);
  await ada.page.getByLabel("Your name").fill("Ada");
  const [boards, configs] = [[], []];
  for (const time of ["2030-01-01T00:10:00Z", "2030-01-01T23:50:00Z", "2030-01-02T00:10:00Z"]) {
    await ada.page.clock.setFixedTime(new Date(time));
    const asked = ada.page.waitForRequest((request) => request.method() === "POST");
    await ada.press("Daily board");
    configs.push((await asked).postDataJSON().config);
    await ada.press("Start");
    await geometry(ada);
    await expect.poll(async () => (await rows(ada)).join("")).toContain("0");
    boards.push((await rows(ada)).join());
    await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
  }
  const bens = await HttpRoom.make(host.url, { config: configs[0], names: ["Ben"] });
  await expect.poll(async () => (await bens.report()).view.rows.join()).toBe(boards[0]);
  expect(boards.map((board) => board === boards[0])).toEqual([true, true, false]);
});

test("a host that changes its story is caught by the browser", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada");
  await ada.page.route("**/replay", async (route) => {
    const replay = await (
      await route.fetch({ url: route.request().url().replace("lan.test", "127.0.0.1") })
    ).json();
    await route.fulfill({ json: { ...replay, nonces: [] } });
  });
  await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, BOARD);
  await open(ada, 0, 0);
  await expect(ada.page.locator(".verdict")).toContainText("Your nonce was left out of the seed.");
});
