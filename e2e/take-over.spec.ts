import { flag, rows, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

test("a running host takes a room over from its page, and the old lobby says where it went", async ({
  sharedHost: old,
  host: own,
  player,
}) => {
  const ada = await player("Ada");
  const { page } = ada;
  ada.expectsNetworkErrors = true;
  await ada.makeRoom(old.url);
  await startWithBoard(ada, ["......", ".*..*.", "......"]);
  await flag(ada, 1, 1);
  const before = await rows(ada);
  await ada.press("Room options");
  await ada.press("Transfer to another host…");
  await page.getByLabel("I can host").check();
  await ada.press("Choose Ada");
  const offer = new URL(await page.getByRole("link", { name: "Open my Parea" }).getAttribute("href"));
  offer.port = String(own.port);

  await page.goto(offer.href);
  await expect(page.getByRole("alert")).toContainText("Only whoever runs this host");
  await expect(ada.button("Take over this room")).toHaveCount(0);
  const otherTab = await page.context().newPage();
  await otherTab.goto(/http\S+take-over#key=\S+/.exec(own.stdout)[0]);
  await expect(page.getByText("This computer will connect to")).toContainText(new URL(old.url).host);
  await otherTab.close();
  await ada.press("Take over this room");
  await expect(page.getByText("is hosted here now")).toBeVisible();
  await page.reload();
  await page.getByRole("link", { name: "Back to my seat" }).click();
  await ada.press("Follow into my seat");
  await ada.isOnline();
  await expect.poll(() => rows(ada)).toEqual(before);

  await page.goto(own.url);
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
  await expect(page.getByRole("link", { name: "Take over a room…" })).toBeVisible();
  await page.goto(old.url);
  await expect(page.getByRole("region", { name: "Your games" })).toContainText(
    new RegExp(`Now at ${new URL(own.url).host}.*Moved`),
  );
  await expect(page.getByRole("link", { name: "Take over a room…" })).toHaveCount(0);
  ada.hosts.clear();
});
